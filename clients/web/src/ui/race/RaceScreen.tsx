import { useEffect } from "preact/hooks";
import { takeControls } from "../../input/cockpit";
import { hasTouch } from "../../input/touch";
import type { RaceInfo } from "../../net/protocol";
import type { Session } from "../../net/session";
import { leadOn } from "../../options";
import { place } from "../place";
import { RoomButtons } from "../RoomButtons";
import { useScenery } from "../useLoaded";
import { Controller } from "./Controller";
import { Pane, type Subject } from "./Pane";
import { ResultsCard } from "./ResultsCard";
import { Resuming } from "./Resuming";
import { TouchControls } from "./TouchControls";

interface Props {
  session: Session;
  race: RaceInfo;
  toLobby(): void;
}

export function RaceScreen({ session, race, toLobby }: Props) {
  const [results, myRows, seats] = [
    session.results.value,
    session.myRows.value,
    session.me.value?.seats,
  ];
  const scenery = useScenery(race);
  const [row = -1] = myRows;
  const driving = row >= 0 && !results;
  const controller = place.value.pad && race.racers[row];
  const leading = row >= 0 && leadOn.value && !controller;
  const touch = driving && (hasTouch.value || controller);
  const subjects = subjectsFor(race, myRows, place.value.follow);

  useEffect(
    () => (driving && seats ? takeControls(session, seats, leading) : undefined),
    [session, driving, seats, leading],
  );
  useEffect(() => {
    // A TV is never touched, and would go to sleep. There is no wakeLock over plain http.
    const lock = navigator.wakeLock?.request().catch(() => null);
    return () => void lock?.then((held) => held?.release());
  }, []);

  const looks = [
    touch && "with-touch",
    controller && "pad",
    row < 0 && "watching",
    subjects.length > 1 && "split",
  ];
  return (
    <main class={["race", ...looks].filter(Boolean).join(" ")}>
      {controller ? (
        <Controller session={session} row={row} info={controller} />
      ) : (
        <div class="panes">
          {subjects.map((subject, n) => (
            <Pane
              key={subject}
              source={session}
              scenery={scenery}
              race={race}
              subject={subject}
              leading={leading}
              audible={n === 0}
            />
          ))}
        </div>
      )}
      {session.pause.value && <Resuming {...session.pause.value} />}
      {touch && <TouchControls />}
      {row < 0 && !results && Boolean(seats?.length) && (
        <p class="hint">You are in the next race.</p>
      )}
      {results ? (
        <ResultsCard session={session} results={results} toLobby={toLobby} />
      ) : (
        <RoomButtons session={session} />
      )}
    </main>
  );
}

/** A pane for each, unless the race has one view that all must share. */
function subjectsFor(race: RaceInfo, myRows: number[], follow: string | undefined): Subject[] {
  if (!myRows.length && follow === "table") return ["table"];
  const chosen = race.racers.flatMap(({ name, seat }, row) =>
    (follow === "drivers" ? seat !== null : name === follow) ? [row] : [],
  );
  const rows = myRows.length ? myRows : chosen;
  if (race.setup.view) return rows.length === 1 ? rows : ["leader"];
  return rows.length ? rows : ["leader"];
}
