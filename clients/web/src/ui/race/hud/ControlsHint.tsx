import { useEffect, useMemo } from "preact/hooks";
import type { Action } from "../../../input/actions";
import { gamepads } from "../../../input/gamepads";
import { keyFor, keyLabel, keySetLabel } from "../../../input/keyBindings";
import { usingTouch } from "../../../input/touch";
import { modeOf } from "../../../modes";
import type { RaceInfo } from "../../../net/protocol";
import { hasRaced } from "../../../settings";

const FIRST_RACE_SECONDS = 7;

/** The controls: on the grid for keys and pads, and for a while longer in a person's first race. */
export function ControlsHint({ race, time }: { race: RaceInfo; time: number }) {
  const isFirstRace = useMemo(() => !hasRaced.peek(), []);
  const over = time > (isFirstRace ? FIRST_RACE_SECONDS : 0);
  useEffect(() => {
    if (over) hasRaced.value = true;
  }, [over]);
  if (over) return null;
  if (usingTouch.value)
    return isFirstRace ? <p class="hint touch-hint">Hold Go. Steer with the arrows.</p> : null;
  const respawn = modeOf(race).against_clock ? "restart" : "respawn";
  const key = (action: Action) => keyLabel(keyFor(1, action));
  const controls = gamepads().length
    ? [
        ["Stick", "steer"],
        ["A", "go"],
        ["B", "brake"],
        ["X", "handbrake"],
        ["LB", "item"],
      ]
    : [
        [`${keySetLabel(0)} or ${keySetLabel(1)}`, "drive"],
        [key("handbrake"), "handbrake"],
        [key("respawn"), respawn],
        [key("item"), "item"],
      ];
  return (
    <p class="hint">
      {controls.map(
        ([button, use]) =>
          (use !== "item" || Boolean(race.setup.items)) && (
            <span key={use}>
              <kbd>{button}</kbd> {use}{" "}
            </span>
          ),
      )}
    </p>
  );
}
