import { Trans } from "@lingui/react/macro";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { RaceAnnouncer } from "../../access/RaceAnnouncer";
import { buttonLabel, deviceLabels } from "../../input/devices";
import { rumbleOnEvents } from "../../input/rumble";
import { sendControls } from "../../input/sendControls";
import { usingTouch } from "../../input/touch";
import { modeOf } from "../../modes";
import type { RaceInfo, Results, RoomInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { leadEnabled } from "../../settings";
import { DemoRace } from "../home/DemoRace";
import { address } from "../pageAddress";
import { useScenery } from "../useServerData";
import { ControlsHint } from "./ControlsHint";
import { HelpOffers } from "./HelpOffers";
import { JoinCode } from "./JoinCode";
import { NextTurn } from "./NextTurn";
import { PhoneController } from "./PhoneController";
import {
  cameraTargets,
  controllerRows,
  followChoice,
  paneColumns,
  type Viewers,
} from "./paneLayout";
import { RacePane } from "./RacePane";
import { ResumeCountdown } from "./ResumeCountdown";
import { TouchControls } from "./TouchControls";

interface Props {
  session: RoomSession;
  room: RoomInfo;
  race: RaceInfo;
  /** Shown until the race has results. */
  buttons: ComponentChildren;
  /** Shown once it has. */
  end(ending: { results: Results; isTv: boolean }): ComponentChildren;
  /** Whether `children` explain the controls, in place of the usual hint. */
  explainsControls?: boolean;
  /** Shown over the race. */
  children?: ComponentChildren;
}

/** A live race: its panes or the phone controller, the controls, and at the end the results. */
export function RaceScreen(props: Props) {
  const { session, room, race, buttons, end, explainsControls, children } = props;
  const [results, me] = [session.results.value, session.me.value];
  const [row = -1] = session.myRows.value;
  const driving = row >= 0 && !results;
  const controller = session.controllerOnly.value;
  const leading = row >= 0 && leadEnabled.value && !controller;
  const viewers = useViewers(session, room, race);
  const touch = driving && viewers.touch;
  const typedName = (row < 0 && address.value.follow) || "";
  const follow = followChoice(typedName, race.racers);
  const [slowMotion, setSlowMotion] = useState<"unseen" | "playing" | "seen">("unseen");
  const targets = cameraTargets(race, viewers.rows, follow);
  const overOnArrival = useMemo(() => Boolean(results), [race.number]);
  const scenery = useScenery(controller ? null : race, Boolean(race.setup.moving));

  const showsControllers =
    viewers.rows.length > session.myRows.value.length || follow === "drivers";
  const isTv = showsControllers || !me?.seats.length;
  const columns = paneColumns(targets.length);
  useEffect(() => {
    session.drawing.value = { leading, showsControllers };
  }, [session, leading, showsControllers]);

  const seats = me?.seats;
  // At once, or for a moment a driver's presses would work the buttons.
  useLayoutEffect(
    () => (driving && seats ? sendControls(session, seats, leading) : undefined),
    [session, driving, seats, leading, race.number],
  );

  useEffect(() => (driving ? rumbleOnEvents(session) : undefined), [session, driving]);

  // Until it goes on, Catch-up's view is on whoever drove then, and may leave this car in the dark.
  const isTakingOverAlone =
    Boolean(room.takeover && session.pause.value) &&
    viewers.rows.length === 1 &&
    !modeOf(race).shared_view;
  const classes = [
    touch && "with-touch",
    controller && "controller-only",
    row < 0 && "watching",
    targets.length > 1 && "split-screen",
    session.pause.value && "paused",
    overOnArrival && "over-on-arrival",
    slowMotion === "seen" && "after-slow-motion",
  ];
  return (
    <main class={["race", ...classes].filter(Boolean).join(" ")}>
      {controller ? (
        !results && <PhoneController session={session} race={race} row={row} />
      ) : overOnArrival ? (
        <DemoRace tableRoute={race} />
      ) : (
        <div
          class={columns > 2 ? "panes small-panes" : "panes"}
          style={{
            "--columns": columns,
            "--last-span": 1 + ((columns - (targets.length % columns)) % columns),
          }}
        >
          {targets.map((cameraTarget, n) => (
            <RacePane
              key={cameraTarget}
              source={session}
              scenery={scenery}
              race={race}
              cameraTarget={cameraTarget}
              viewers={viewers}
              named={targets.length > 1 || !viewers.rows.includes(cameraTarget as number)}
              leading={leading}
              audible={n === 0}
              ignoreSharedView={
                isTakingOverAlone ||
                (follow !== "drivers" && (Boolean(follow) || !viewers.rows.length))
              }
              role={targets.length === 1 ? "whole" : cameraTarget === "director" ? "spare" : "part"}
              onSlowMotion={(playing) => setSlowMotion(playing ? "playing" : "seen")}
            >
              {isTv && n === targets.length - 1 && <JoinCode room={room} />}
            </RacePane>
          ))}
        </div>
      )}
      {session.pause.value && !controller && <ResumeCountdown {...session.pause.value} />}
      {touch && <TouchControls session={session} race={race} row={row} />}
      {driving && !controller && !explainsControls && (
        <ControlsHint session={session} race={race} />
      )}
      {driving && <HelpOffers session={session} />}
      {row < 0 && !controller && !results && Boolean(seats?.length) && (
        <p class="hint">
          <NextTurn session={session} race={race} />
        </p>
      )}
      {typedName && !follow && !results && (
        <p class="hint unknown-follow" role="status">
          <Trans>
            Nobody called <bdi>{typedName}</bdi> is in this race.
          </Trans>
        </p>
      )}
      <RaceAnnouncer session={session} race={race} />
      {children}
      {slowMotion === "playing" ? null : results ? end({ results, isTv }) : buttons}
    </main>
  );
}

/** The same object until something in it changes, since a new one has the scenery repainted. */
function useViewers(session: RoomSession, room: RoomInfo, race: RaceInfo): Viewers {
  const { member = -1, seats = [], controller = false } = session.me.value ?? {};
  const others = controllerRows(race, room, member);
  const labels = seats.length > 1 ? deviceLabels(seats.length) : [];
  const viewers = {
    touch: session.myRows.value.length > 0 && (usingTouch.value || controller),
    rows: [...session.myRows.value, ...others],
    itemButtons: race.racers.map(({ seat }) =>
      seats.includes(seat ?? -1)
        ? buttonLabel("item", seats.indexOf(seat ?? -1), seats.length)
        : "",
    ),
    keys: race.racers.map(({ seat }) => labels[seats.indexOf(seat ?? -1)] ?? ""),
  };
  return useMemo(() => viewers, [JSON.stringify(viewers)]);
}
