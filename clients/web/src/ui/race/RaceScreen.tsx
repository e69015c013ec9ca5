import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { takeControls } from "../../input/cockpit";
import type { RaceInfo } from "../../net/protocol";
import type { Session } from "../../net/session";
import type { Snapshot } from "../../net/wire";
import { useScenery } from "../useLoaded";
import { Hud } from "./Hud";
import { RaceCanvas } from "./RaceCanvas";
import { ResultsCard } from "./ResultsCard";

const HUD_EVERY_MS = 90;

interface Props {
  session: Session;
  race: RaceInfo;
  toLobby(): void;
}

export function RaceScreen({ session, race, toLobby }: Props) {
  const scenery = useScenery(race.table);
  const shown = useSignal<Snapshot | undefined>(undefined);
  const myRows = session.myRows.value;
  const results = session.results.value;
  const seat = results ? null : (race.racers[myRows[0] ?? -1]?.seat ?? null);

  useEffect(() => (seat === null ? undefined : takeControls(session, seat)), [session, seat]);
  const momentAt = useMemo(() => {
    let shownAtMs = 0;
    return (nowMs: number) => {
      const moment = session.timeline.at(nowMs);
      if (nowMs - shownAtMs > HUD_EVERY_MS || moment?.events.length) {
        shownAtMs = nowMs;
        shown.value = moment;
      }
      return moment;
    };
  }, [session, shown]);

  return (
    <main class="race">
      {scenery && (
        <RaceCanvas scenery={scenery} racers={race.racers} myRows={myRows} momentAt={momentAt} />
      )}
      {scenery && !results && <Hud session={session} race={race} scenery={scenery} shown={shown} />}
      {results && <ResultsCard session={session} results={results} toLobby={toLobby} />}
    </main>
  );
}
