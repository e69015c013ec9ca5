import { t } from "@lingui/core/macro";
import { useEffect, useMemo } from "preact/hooks";
import type { Action } from "../../input/actions";
import { buttonLabel, deviceLabels, isOnPad } from "../../input/devices";
import { gamepads } from "../../input/gamepads";
import { keySetLabel } from "../../input/keyBindings";
import { usingStick, usingTouch } from "../../input/touch";
import { modeOf } from "../../modes";
import { type RaceInfo, TICKS_PER_SECOND } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { hasRaced } from "../../settings";
import { listOf } from "../format";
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
          {usingStick.value
            ? t`Point the stick where to go.`
            : t({
                message: "Hold Go. Steer with the arrows.",
                comment: "Go is the word on the accelerator pedal",
              })}
        </p>
        {seats[0]?.assist && <p class="secondary-text">{t`Steering help is on, so no records.`}</p>}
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
              {assist && (
                <span class="secondary-text">{t`Steering help is on, so no records.`}</span>
              )}
            </p>
          ),
      )}
    </div>
  );
}

function controlsOf(race: RaceInfo, player: number, players: number) {
  const button = (action: Action) => buttonLabel(action, player, players);
  const keys =
    players > 1
      ? deviceLabels(players)[player]
      : listOf([keySetLabel(0), keySetLabel(1)], "disjunction");
  const onPad = players > 1 ? isOnPad(player, players) : gamepads().length > 0;
  const driving = onPad
    ? [
        [
          button("left"),
          t({ message: "steer", context: "key hint", comment: "After a key's name: what it does" }),
        ],
        [
          button("throttle"),
          t({
            message: "go",
            context: "key hint",
            comment: "After a key's name: what it does (accelerate)",
          }),
        ],
        [
          button("brake"),
          t({ message: "brake", context: "key hint", comment: "After a key's name: what it does" }),
        ],
      ]
    : [
        [
          keys,
          t({ message: "drive", context: "key hint", comment: "After a key's name: what it does" }),
        ],
      ];
  return [
    ...driving,
    [
      button("handbrake"),
      t({ message: "handbrake", context: "key hint", comment: "After a key's name: what it does" }),
    ],
    [
      button("respawn"),
      modeOf(race).against_clock
        ? t({
            message: "restart",
            context: "key hint",
            comment: "After a key's name: what it does (begin the lap again)",
          })
        : t({
            message: "respawn",
            context: "key hint",
            comment: "After a key's name: what it does (put the car back on the road)",
          }),
    ],
    [
      race.setup.items ? button("item") : "",
      t({
        message: "item",
        context: "key hint",
        comment: "After a key's name: what it does (use the item)",
      }),
    ],
    [
      race.racers.length > 1 ? button("flash") : "",
      t({
        message: "find me",
        context: "key hint",
        comment: "After a key's name: what it does (make the car flash)",
      }),
    ],
  ].filter(([label]) => label);
}
