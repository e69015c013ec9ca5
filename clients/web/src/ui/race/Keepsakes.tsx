import type { Results } from "../../net/protocol";
import type { Session } from "../../net/session";
import { clockTime } from "../format";
import { replayLink } from "../place";
import { Records } from "../Records";

/** Under the results: what was kept of the race, and the way to it. */
export function Keepsakes({ session, results }: { session: Session; results: Results }) {
  const [saved, race, myRows] = [session.saved.value, session.race.value, session.myRows.value];
  if (!results.replay || !race) return null;
  const news = saved?.records.filter(({ racer, rank }) => rank === 1 || myRows.includes(racer));
  return (
    <>
      {news?.map(({ racer, time, rank }) => (
        <p key={racer} class="mine">
          <bdi>{race.racers[racer]?.name}</bdi>
          {rank === 1 ? " sets this car's record" : ` sets a best, number ${rank} on the board`}:{" "}
          {clockTime(time)}
        </p>
      ))}
      <div class="row">
        <a
          class="button"
          href={replayLink({ replay: results.replay })}
          target="_blank"
          rel="noopener"
        >
          Watch the replay
        </a>
        {race.mode !== "duel" && (
          <Records
            {...session.room.value?.options}
            table={race.table}
            route={race.route}
            car={race.racers[myRows[0] ?? 0]?.car}
          />
        )}
        <span class="quiet">{saved ? "Saved" : "Saving…"}</span>
      </div>
    </>
  );
}
