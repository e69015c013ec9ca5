import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { modeOf } from "../../modes";
import { errorMessage, fetchBoard } from "../../net/httpApi";
import type { OwnBest, OwnRace, PlayerHistory } from "../../net/protocol";
import { answerAboutLaps, setAnswerAboutLaps } from "../../net/publicLaps";
import { carTitle, routeName } from "../../serverText/names";
import { clockTime, ordinal, shortDate } from "../format";
import { useKnownTitles } from "../uploadedTables";
import { useAction } from "../useAction";
import { useRequest } from "../useQueries";
import { useCatalogue } from "../useServerData";
import { Dialog } from "../widgets/Dialog";
import { ErrorText } from "../widgets/Form";
import { HelpBadge } from "../widgets/HelpBadge";
import { Medal } from "../widgets/Medal";
import { RadioGroup } from "../widgets/RadioGroup";
import { StandIn } from "../widgets/StandIn";
import { Toggle } from "../widgets/Toggle";
import { AnotherDevice } from "./AnotherDevice";
import { storedName } from "./NameField";
import { useProgress } from "./useProgress";
import { WatchLink } from "./WatchLink";

/** On the home page: the player's last race, and a button for the rest. */
export function OwnHistory() {
  const { history, hasAny, error, refresh } = useProgress();
  const titleOf = useKnownTitles();
  if (!error && !hasAny) return null;
  const last = history?.races[0];
  return (
    <div class="row space-between small-buttons own-history">
      <p class="secondary-text">
        {!last && hasAny && t`Take your progress to another device`}
        {last && (
          <>
            {t({
              message: `Last race: ${{ result: outcomeOf(last) }} on ${{ table: titleOf(last.race.table) }}`,
              comment:
                "The result is such as “2nd of 8” or “0:31.200 trial”. A dot or brackets may stand for “on”",
            })}{" "}
            <Medal medal={resultOf(last)?.medal} />
            <HelpBadge assisted={resultOf(last)?.assisted} />{" "}
            <StandIn share={resultOf(last)?.stand_in ?? 0} />
          </>
        )}
      </p>
      <Dialog title={t`Your races`}>
        {history ? (
          <HistoryTabs history={history} onChange={refresh} />
        ) : (
          <>
            <ErrorText text={errorMessage(error)} />
            <button type="button" onClick={refresh}>
              {t`Try again`}
            </button>
          </>
        )}
      </Dialog>
    </div>
  );
}

function resultOf({ race, racer }: OwnRace) {
  return race.standings.find((result) => result.racer === racer);
}

/** A time trial is about its best lap, and has no place if it was driven alone. */
function outcomeOf(own: OwnRace): string {
  const { place = 0, best_lap } = resultOf(own) ?? {};
  const cars = own.race.standings.length;
  const placing = t({
    message: `${{ place: ordinal(place) }} of ${cars}`,
    comment: "A result, such as “2nd of 8”",
  });
  if (!modeOf(own.race).against_clock) return placing;
  const trial = best_lap
    ? t({
        message: `${{ time: clockTime(best_lap) }} trial`,
        comment: "The best lap of a time trial",
      })
    : t`Trial with no lap`;
  return cars > 1 ? `${trial} · ${placing}` : trial;
}

interface TabsProps {
  history: PlayerHistory;
  onChange(): void;
}

function HistoryTabs({ history, onChange }: TabsProps) {
  const [tab, setTab] = useState(history.races.length ? 0 : 1);
  const choices = [t`Races`, t`Best laps`, t`Another device`].map((name, value) => ({
    name,
    value,
  }));
  return (
    <>
      <RadioGroup
        label={t({ message: "Show", comment: "Verb: names a row of tabs" })}
        variant="tabs"
        choices={choices}
        selected={tab}
        onChange={setTab}
      />
      <div class="records-board">
        {tab === 0 && <Races races={history.races} />}
        {tab === 1 && <PublicLapsToggle onChange={onChange} />}
        {tab === 1 && <Bests bests={history.bests} />}
        {tab === 2 && <AnotherDevice player={history.player} />}
      </div>
    </>
  );
}

function PublicLapsToggle({ onChange }: Pick<TabsProps, "onChange">) {
  const { run, error } = useAction(onChange);
  const answer = (yes: boolean) => run(() => setAnswerAboutLaps("", yes, storedName.value.trim()));
  return (
    <>
      <Toggle
        label={t`Put my laps from private rooms on the boards`}
        checked={answerAboutLaps("") === true}
        onChange={answer}
      />
      <ErrorText text={error} />
    </>
  );
}

function Races({ races }: { races: OwnRace[] }) {
  const titleOf = useKnownTitles();
  if (!races.length) return <p>{t`You have finished no race yet.`}</p>;
  return (
    <ol aria-label={t`Your latest races`}>
      {races.map((own) => (
        <li key={own.race.id} class="name-row">
          <b>{outcomeOf(own)}</b>
          <bdi>{titleOf(own.race.table)}</bdi>
          <Medal medal={resultOf(own)?.medal} />
          <HelpBadge assisted={resultOf(own)?.assisted} />
          <StandIn share={resultOf(own)?.stand_in ?? 0} />
          <span class="points secondary-text">{shortDate(own.race.finished_at)}</span>
          <WatchLink exists={own.has_replay} replay={own.race.replay} row={own.racer} />
        </li>
      ))}
    </ol>
  );
}

function Bests({ bests }: { bests: OwnBest[] }) {
  const catalogue = useCatalogue();
  const titleOf = useKnownTitles();
  const describe = ({ table, route, car }: OwnBest) => {
    const routes = catalogue?.tables.find(({ name }) => name === table)?.routes.slice(1);
    const routeTitle = routes?.find(({ name }) => name === route)?.title;
    const carClass = catalogue?.cars.find(({ id }) => id === car);
    const names = [routeTitle && routeName(table, routeTitle), carClass && carTitle(carClass)];
    return [titleOf(table), ...names].filter(Boolean).join(" · ");
  };
  if (!bests.length) return <p>{t`You have no best lap yet. Try a route under Medals.`}</p>;
  return (
    <ol class="own-bests" aria-label={t`Your best laps`}>
      {bests.map((best) => (
        <li key={`${best.table} ${best.board}`} class="name-row">
          {best.public ? (
            <b>{t({ message: `#${{ rank: best.rank }}`, comment: "A place on a board" })}</b>
          ) : (
            <span class="badge">
              {t({
                message: "Private",
                comment: "A lap that is on no public board",
                context: "lap",
              })}
            </span>
          )}
          <bdi>{describe(best)}</bdi>
          {bests.some((other) => other !== best && describe(other) === describe(best)) && (
            <WhichBoard {...best} />
          )}
          <span class="points">
            <span dir="ltr">{clockTime(best.time)}</span>
          </span>
          <span class="date secondary-text">{shortDate(best.set_at)}</span>
          <WatchLink
            exists={best.has_replay}
            replay={best.replay}
            row={best.racer}
            startSeconds={best.began}
          />
        </li>
      ))}
    </ol>
  );
}

/** Tells apart the bests of one car on one route, by the ids of its two current boards. */
function WhichBoard({ board, table, route, car }: OwnBest) {
  const idOf = async (tyres: boolean) => (await fetchBoard({ table, route, car, tyres })).id;
  const ids = useRequest(["board-ids", table, route, car], async () => [
    await idOf(false),
    await idOf(true),
  ]).value;
  if (!ids || board === ids[0]) return null;
  return (
    <span class="badge">
      {board === ids[1]
        ? t`Real tyres`
        : t({ message: "Retired", comment: "A board that takes no more laps", context: "board" })}
    </span>
  );
}
