import { useEffect, useMemo } from "preact/hooks";
import type { Action } from "../../input/actions";
import { buttonLabel, deviceLabels } from "../../input/devices";
import { gamepads } from "../../input/gamepads";
import { keySetLabel } from "../../input/keyBindings";
import { usingStick, usingTouch } from "../../input/touch";
import { modeOf } from "../../modes";
import { type RaceInfo, TICKS_PER_SECOND } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { hasRaced } from "../../settings";
import { TouchLayoutPicker } from "../settings/TouchLayoutPicker";
import { useNewestSnapshot } from "./useNewestSnapshot";

const FIRST_RACE_SECONDS = 7;

/** Each player's controls: on the grid, and for a while longer in a person's first race. */
export function ControlsHint({ session, race }: { session: RoomSession; race: RaceInfo }) {
  const isFirstRace = useMemo(() => !hasRaced.peek(), []);
  const snapshot = useNewestSnapshot(session);
  // Of this person's driving, which in a take-over begins in mid-race.
  const fromTick = session.room.value?.takeover?.tick ?? 0;
  const time = snapshot && Math.min(snapshot.time, (snapshot.tick - fromTick) / TICKS_PER_SECOND);
  const over = (time ?? 0) > (isFirstRace ? FIRST_RACE_SECONDS : 0);
  useEffect(() => {
    if (over) hasRaced.value = true;
  }, [over]);
  if (over || time === undefined) return null;
  const seats = session.mySeats.value;
  if (usingTouch.value && seats.length === 1)
    return (
      <div class="hint touch-hint">
        <p>
          {usingStick.value ? "Point the stick where to go." : "Hold Go. Steer with the arrows."}
        </p>
        {seats[0]?.assist && <p class="secondary-text">Steering help is on, so no records.</p>}
        {time === 0 && <TouchLayoutPicker />}
      </div>
    );
  return (
    <div class={seats.length > 1 ? "hint keys-hint shared" : "hint keys-hint"}>
      {seats.map(
        ({ seat, name, assist }, player) =>
          session.rowsBySeat.value[player] !== -1 && (
            <p key={seat}>
              {seats.length > 1 && <bdi>{name}</bdi>}
              {controlsOf(race, player, seats.length).map(([button, use]) => (
                <span key={use}>
                  <kbd>{button}</kbd> {use}{" "}
                </span>
              ))}
              {assist && <span class="secondary-text">Steering help is on, so no records.</span>}
            </p>
          ),
      )}
    </div>
  );
}

function controlsOf(race: RaceInfo, player: number, players: number) {
  const button = (action: Action) => buttonLabel(action, player, players);
  const keys =
    players > 1 ? deviceLabels(players)[player] : `${keySetLabel(0)} or ${keySetLabel(1)}`;
  const onPad = players > 1 ? keys?.startsWith("Pad") : gamepads().length > 0;
  const driving = onPad
    ? [
        [button("left"), "steer"],
        [button("throttle"), "go"],
        [button("brake"), "brake"],
      ]
    : [[keys, "drive"]];
  return [
    ...driving,
    [button("handbrake"), "handbrake"],
    [button("respawn"), modeOf(race).against_clock ? "restart" : "respawn"],
    [race.setup.items ? button("item") : "", "item"],
    [race.racers.length > 1 ? button("flash") : "", "find me"],
  ].filter(([label]) => label);
}
