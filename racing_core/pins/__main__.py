"""Pins the scenarios that have no digests yet. It never changes one that has."""

import json

from racing_core.pins.scenarios import PINNED, SCENARIOS, pinned, play

known = pinned()
pins = {each.name: known.get(each.name) or play(each).checkpoints for each in SCENARIOS}
PINNED.write_text(json.dumps(pins, indent=2) + "\n")
