import { useEffect } from "preact/hooks";
import { takeControls } from "../../input/cockpit";
import type { RaceInfo } from "../../net/protocol";
import type { Session } from "../../net/session";
import { Hud } from "./Hud";
import { RaceCanvas } from "./RaceCanvas";
import { RaceMenu } from "./RaceMenu";
import { ResultsCard } from "./ResultsCard";
import { useShow } from "./useShow";

interface Props {
  session: Session;
  race: RaceInfo;
  toLobby(): void;
}

export function RaceScreen({ session, race, toLobby }: Props) {
  const [show, shown] = useShow(session, race);
  const results = session.results.value;
  const seat = results ? null : (race.racers[session.myRows.value[0] ?? -1]?.seat ?? null);
  useEffect(() => (seat === null ? undefined : takeControls(session, seat)), [session, seat]);
  return (
    <main class="race">
      {show && <RaceCanvas show={show} />}
      {show && <Hud session={session} race={race} road={show.scenery.road} shown={shown} />}
      {results ? (
        <ResultsCard session={session} results={results} toLobby={toLobby} />
      ) : (
        <RaceMenu session={session} />
      )}
    </main>
  );
}
