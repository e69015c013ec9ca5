import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { type BoardKey, fetchBoard } from "../../net/httpApi";
import type { BoardEntry, CarClass, PrivateLap, RankedLap, Ranking } from "../../net/protocol";
import { setAnswerAboutLaps } from "../../net/publicLaps";
import { carTitle, personName } from "../../serverText/names";
import { clockTime, shortDate } from "../format";
import { NameField, storedName } from "../home/NameField";
import { WatchLink } from "../home/WatchLink";
import { Link } from "../Link";
import { useAction } from "../useAction";
import { useRequest } from "../useQueries";
import { ErrorText } from "../widgets/Form";
import { Medal } from "../widgets/Medal";
import type { RankingKey } from "./recordsApi";

/** A lap that is slower than this many stays private, whatever its driver says. */
const BOARD_PLACES = 1000;

interface Props {
  of: RankingKey;
  ranking: Ranking;
  cars: CarClass[];
  onChange(): void;
  /** What comes straight after the list. */
  children: ComponentChildren;
}

/** The first few, then this person among their neighbours. A private lap is where it would be. */
export function RankedLaps({ of, ranking, cars, onChange, children }: Props) {
  const { entries, private_best: own } = ranking;
  if (!entries.length && !own) return <p>{t`Nobody has set a lap here yet.`}</p>;
  const details = (lap: RankedLap | PrivateLap, ghost: string) => ({
    medal: lap.medal,
    carName: of.car ? undefined : cars.filter(({ id }) => id === lap.car).map(carTitle)[0],
    race: lap.has_ghost && (
      <Link
        to={{ drive: of.table, route: of.route, car: lap.car, ghost }}
      >{t`Race this ghost`}</Link>
    ),
  });
  const rows = entries.map((lap, n) => (
    <LapRow
      key={lap.id}
      lap={lap}
      afterGap={lap.rank > (entries[n - 1]?.rank ?? 0) + 1}
      {...details(lap, `lap:${lap.id}`)}
    />
  ));
  if (own) {
    const lap = { ...own, name: t`Your private lap`, mine: true };
    const row = <LapRow key="own" lap={lap} isPrivate {...details(own, "own")} />;
    rows.splice(entries.filter(({ rank }) => rank < own.rank).length, 0, row);
  }
  return (
    <>
      <ol class="ranked-laps" aria-label={t`Best laps`}>
        {rows}
      </ol>
      {children}
      {own && own.rank <= BOARD_PLACES && <PublishOffer onPublished={onChange} />}
    </>
  );
}

function PublishOffer({ onPublished }: { onPublished(): void }) {
  const { run, error } = useAction(onPublished);
  return (
    <form
      class="notice stack"
      onSubmit={(event) => {
        event.preventDefault();
        run(() => setAnswerAboutLaps("", true, storedName.value.trim()));
      }}
    >
      <p>{t`Only you see your private laps. Showing them puts them all on the boards, and later ones too.`}</p>
      <div class="inline-form wrapping">
        <NameField />
        <button type="submit">{t`Show my laps`}</button>
      </div>
      <ErrorText text={error} />
    </form>
  );
}

/** The boards that a car had before it, or the route, was changed. */
export function RetiredLaps(board: BoardKey) {
  const retired = useRequest(["board", board], () => fetchBoard(board)).value?.retired ?? [];
  return (
    <>
      {retired.map(({ id, entries }) => (
        <section key={id}>
          <h3 class="secondary-text">{t`From before this car or route was changed`}</h3>
          <ol
            class="ranked-laps"
            aria-label={t({
              message: "Retired laps",
              comment: "Laps from before a car or route was changed",
            })}
          >
            {entries.map((lap) => (
              <LapRow key={lap.id} lap={lap} />
            ))}
          </ol>
        </section>
      ))}
    </>
  );
}

interface RowProps {
  lap: Omit<BoardEntry, "id" | "color">;
  isPrivate?: boolean;
  afterGap?: boolean;
  medal?: RankedLap["medal"];
  carName?: string | undefined;
  race?: ComponentChildren;
}

function LapRow({ lap, isPrivate, afterGap, medal, carName, race }: RowProps) {
  return (
    <li class={`${lap.mine ? "mine" : ""} ${afterGap ? "after-gap" : ""}`}>
      <b class="ranked-rank">{isPrivate ? `(${lap.rank})` : lap.rank}</b>
      <span class="name-row">
        <bdi>{personName(lap.name)}</bdi>
        {lap.mine && !isPrivate && <span class="badge">{t`You`}</span>}
      </span>
      <span class="ranked-details secondary-text">
        {carName && <bdi>{carName}</bdi>}
        <span>{shortDate(lap.set_at)}</span>
      </span>
      <span class="ranked-time name-row">
        <Medal medal={medal} />
        <b>{clockTime(lap.time)}</b>
      </span>
      <span class="ranked-links">
        <WatchLink
          exists={lap.has_replay}
          replay={lap.replay}
          row={lap.racer}
          startSeconds={lap.began}
        />
        {race}
      </span>
    </li>
  );
}
