import { msg, plural, selectOrdinal, t } from "@lingui/core/macro";
import { translate } from "../../i18n/i18n";
import { deviceId } from "../../net/identity";
import type { BotCup } from "../../net/protocol";
import { cupTitle } from "../../serverText/names";
import { ordinal } from "../format";
import { Loading } from "../home/BrowsingPage";
import { Link } from "../Link";
import { useRequest } from "../useQueries";
import { useTableTitles } from "../useServerData";
import { TablePicture } from "../widgets/TablePicture";
import { CupTrophy } from "./CupTrophy";
import { fetchCups } from "./cupsApi";
import { StartOverButton } from "./StartOverButton";

const LEVELS = [
  msg({
    message: "Gentle",
    context: "cup's difficulty",
    comment: "From easiest: Gentle, Lively, Tough, Fierce",
  }),
  msg({
    message: "Lively",
    context: "cup's difficulty",
    comment: "From easiest: Gentle, Lively, Tough, Fierce",
  }),
  msg({
    message: "Tough",
    context: "cup's difficulty",
    comment: "From easiest: Gentle, Lively, Tough, Fierce",
  }),
  msg({
    message: "Fierce",
    context: "cup's difficulty",
    comment: "From easiest: Gentle, Lively, Tough, Fierce",
  }),
];

/** Every cup against bots, with this person's progress and trophy. One tap drives. */
export function Cups() {
  const { value: cups, error, refresh } = useRequest(["cups", deviceId.value], fetchCups);
  if (error && !cups) return <Loading error={error} refresh={refresh} />;
  if (cups?.length === 0) return <p>{t`This server does not have the cups' tables.`}</p>;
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
  const level = LEVELS[cup.level - 1];
  const rivals = cup.rivals.length;
  const isUnderWay = cup.done > 0 && cup.done < cup.races.length;
  return (
    <li class="cup-card">
      <Link to={{ cup: cup.name }}>
        <div class="cup-heading">
          <CupTrophy finish={cup.trophy} />
          <div>
            <h3>{cupTitle(cup)}</h3>
            <p class="secondary-text">
              {level && translate(level)} · {plural(rivals, { one: "# rival", other: "# rivals" })}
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
            {isUnderWay
              ? t`Drive race ${{ number: cup.done + 1 }}`
              : cup.done
                ? t`Race again`
                : t({ message: "Race", context: "verb", comment: "Button: start this cup" })}
          </span>
        </div>
      </Link>
      {isUnderWay && <StartOverButton cup={cup.name} onDone={refresh} />}
    </li>
  );
}

function standingOf({ standing, races, done }: BotCup): string {
  const [count, laps] = [races.length, races[0]?.laps ?? 0];
  if (!standing)
    return t`${plural(count, { one: "# race", other: "# races" })} of ${plural(laps, { one: "# lap", other: "# laps" })}`;
  const { place, points } = standing;
  return done < count
    ? t`${selectOrdinal(place, { one: "#st", two: "#nd", few: "#rd", other: "#th" })} so far, on ${plural(points, { one: "# point", other: "# points" })}`
    : t`Finished ${selectOrdinal(place, { one: "#st", two: "#nd", few: "#rd", other: "#th" })}, on ${plural(points, { one: "# point", other: "# points" })}`;
}
