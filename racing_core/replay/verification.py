"""Whether a replay's drives really give what it claims."""

from dataclasses import dataclass
from typing import Literal

from racing_core.race.recording.input_log import DIGEST_TICKS
from racing_core.race.saving import PHYSICS
from racing_core.replay.clues import Clue, clues_to, differing_result_keys
from racing_core.replay.replay import Replay
from racing_core.replay.replay_data import ReplayData, resimulate


@dataclass(frozen=True)
class Verdict:
    """What `verify` found."""

    status: Literal["verified", "differs", "other_physics"]
    message: str
    clues: tuple[Clue, ...] = ()
    """If it differs: where each part of the file first parts from the race, soonest first."""

    @property
    def ok(self) -> bool:
        return self.status == "verified"

    @property
    def explanation(self) -> str:
        """The message, and a line for each clue."""
        return "\n  ".join([self.message, *(clue.message for clue in self.clues)])


def verify(replay: Replay) -> Verdict:
    """Run the race again from its setup and drives. This proves the physics, not who drove."""
    if replay.physics != PHYSICS:
        return Verdict(
            "other_physics",
            f"the replay is from physics {replay.physics} and this is {PHYSICS}, so it can be "
            "watched here but only a release with its physics can check it",
        )
    found = resimulate(replay.setup, replay.drives, replay.ticks)
    if difference := _difference(replay.data, found):
        clues = tuple(clues_to(replay.setup, replay.data, found))
        return Verdict("differs", f"the drives do not give the replay's {difference}", clues)
    return Verdict("verified", f"all {replay.ticks} ticks, the results and the tape match")


def _same_results(claimed: ReplayData, found: ReplayData) -> bool:
    return len(claimed.results) == len(found.results) and all(
        isinstance(claim, dict) and not differing_result_keys(claim, result)
        for claim, result in zip(claimed.results, found.results, strict=True)
    )


def _difference(claimed: ReplayData, found: ReplayData) -> str | None:
    for index, digest in enumerate(found.digests):
        if claimed.digests[index : index + 1] != [digest]:
            return f"digest at tick {min(index * DIGEST_TICKS, found.ticks)}"
    if claimed.digests != found.digests or claimed.ticks != found.ticks:
        return "length"
    if not _same_results(claimed, found) or claimed.finished != found.finished:
        return "results"
    if claimed.events != found.events or claimed.rounds != found.rounds:
        return "events"
    for row, tape in enumerate(found.tapes):
        if claimed.tapes[row].pack() != tape.pack():
            return f"tape for grid row {row}"
    if claimed.body_changes != found.body_changes:
        return "tape of the bodies"
    return "tape of the clocks and the view" if claimed.clocks != found.clocks else None
