import { deviceId } from "../../net/identity";
import type { BotCup } from "../../net/protocol";
import { ordinal } from "../format";
import { Loading } from "../home/BrowsingPage";
import { Link } from "../Link";
import { useRequest } from "../useQueries";
import { useTableTitles } from "../useServerData";
import { TablePicture } from "../widgets/TablePicture";
import { CupTrophy } from "./CupTrophy";
import { fetchCups } from "./cupsApi";
import { StartOverButton } from "./StartOverButton";

const LEVELS = ["Gentle", "Lively", "Tough", "Fierce"];

/** Every cup against bots, with this person's progress and trophy. One tap drives. */
export function Cups() {
  const { value: cups, error, refresh } = useRequest(["cups", deviceId.value], fetchCups);
  if (error && !cups) return <Loading error={error} refresh={refresh} />;
  if (cups?.length === 0) return <p>This server does not have the cups' tables.</p>;
  return (
    <ul class="cup-cards" aria-busy={!cups}>
      {cups?.map((cup) => (
        <CupCard key={cup.name} cup={cup} refresh={refresh} />
      ))}
    </ul>
  );
}

function CupCard({ cup, refresh }: { cup: BotCup; refresh(): void }) {
  const titleOf = useTableTitles();
  const isUnderWay = cup.done > 0 && cup.done < cup.races.length;
  return (
    <li class="cup-card">
      <Link to={{ cup: cup.name }}>
        <div class="cup-heading">
          <CupTrophy finish={cup.trophy} />
          <div>
            <h3>{cup.title}</h3>
            <p class="secondary-text">
              {LEVELS[cup.level - 1]} · {`${cup.rivals.length} rivals`}
            </p>
          </div>
        </div>
        <ol class="cup-races">
          {cup.races.map(({ table, route, place }, n) => (
            <li key={n} aria-current={isUnderWay && n === cup.done ? "step" : undefined}>
              <TablePicture table={table} route={route} />
              <bdi>{titleOf(table)}</bdi>
              {place && <b class={place === 1 ? "won" : undefined}>{ordinal(place)}</b>}
            </li>
          ))}
        </ol>
        <div class="cup-way-on">
          <p>{standingOf(cup)}</p>
          <span class={isUnderWay ? "button is-next" : "button"}>
            {isUnderWay ? `Drive race ${cup.done + 1}` : cup.done ? "Race again" : "Race"}
          </span>
        </div>
      </Link>
      {isUnderWay && <StartOverButton cup={cup.name} onDone={refresh} />}
    </li>
  );
}

function standingOf({ standing, races, done }: BotCup): string {
  if (!standing) return `${races.length} races of ${races[0]?.laps} laps`;
  const [place, points] = [ordinal(standing.place), `${standing.points} points`];
  return done < races.length ? `${place} so far, on ${points}` : `Finished ${place}, on ${points}`;
}
