import { t } from "@lingui/core/macro";
import { errorMessage } from "../../net/httpApi";
import type { Daily, Day } from "../../net/protocol";
import { showsGeneratedTitles } from "../../serverText/names";
import { addDays, dailyName, dayInWords, isDate } from "../generatedTables";
import { BrowsingPage } from "../home/BrowsingPage";
import { Link } from "../Link";
import { address, goTo } from "../pageAddress";
import { Icon } from "../widgets/Icon";
import { DayPicture, FLAME, nextTableIn, OwnBest, Streak } from "./dayParts";
import { useDaily } from "./useDaily";
import { useDays } from "./useDays";

const DAYS_ON_A_PAGE = 12;

/** Every day's table, the newest first. `?daily=DATE` starts from that day. */
export function DailyPage() {
  const { daily, minutesLeft, error } = useDaily();
  return (
    <BrowsingPage
      title={t`Tables of the day`}
      up={{}}
      ready={Boolean(daily)}
      summary={
        daily && (
          <p class="past-days-facts secondary-text">
            {daily.streak !== null && (
              <Streak days={daily.streak} isSafe={daily.driven_on_the_day} />
            )}
            <span>{nextTableIn(minutesLeft)}</span>
          </p>
        )
      }
    >
      {daily ? (
        <Days daily={daily} />
      ) : (
        <p class="notice" role="status">
          {error
            ? t`${{ errorSentence: errorMessage(error) }} Trying again…`
            : t`Laying today's table…`}
        </p>
      )}
    </BrowsingPage>
  );
}

function Days({ daily }: { daily: Daily }) {
  void address.value; // so that a change of the query renders this again
  const { date: today, first_date: first } = daily;
  const isOpen = (date: string) => isDate(date) && first <= date && date <= today;
  const asked = new URLSearchParams(location.search).get("daily") ?? "";
  const newest = isOpen(asked) ? asked : today;
  const dates = Array.from({ length: DAYS_ON_A_PAGE }, (_, n) => addDays(newest, -n)).filter(
    isOpen,
  );
  const { days, error } = useDays(dates.filter((date) => date !== today));
  const [later, earlier] = [addDays(newest, DAYS_ON_A_PAGE), addDays(newest, -DAYS_ON_A_PAGE)];
  return (
    <>
      {Boolean(error) && (
        <p class="notice" role="alert">
          {errorMessage(error)}
        </p>
      )}
      <ol class="day-tiles">
        {dates.map((date) => (
          <DayTile
            key={date}
            date={date}
            isToday={date === today}
            day={date === today ? daily : days[date]}
          />
        ))}
      </ol>
      <nav class="row other-days" aria-label={t`Other days`}>
        <button
          type="button"
          disabled={newest === today}
          onClick={() => turnTo(later < today ? later : "")}
        >
          {t({ message: "Later", context: "days", comment: "Button: show more recent days" })}
        </button>
        <input
          type="date"
          aria-label={t`Go to a day`}
          min={first}
          max={today}
          value={newest}
          onChange={({ currentTarget: { value } }) => isOpen(value) && goTo({ daily: value }, true)}
        />
        <button type="button" disabled={earlier < first} onClick={() => turnTo(earlier)}>
          {t({ message: "Earlier", context: "days", comment: "Button: show older days" })}
        </button>
      </nav>
    </>
  );
}

/** The buttons are at the foot of the page, and the next days start at its top. */
function turnTo(date: string): void {
  goTo({ daily: date });
  document.querySelector("main")?.scrollTo(0, 0);
}

function DayTile({ date, isToday, day }: { date: string; isToday: boolean; day?: Day }) {
  const table = dailyName(date);
  return (
    <li class={isToday ? "day-tile today" : "day-tile"}>
      <Link to={{ drive: table }}>
        <DayPicture table={day?.table} />
        <span class="daily-label">
          {isToday ? t`Today` : dayInWords(date, "short")}
          {day?.driven_on_the_day && (
            <span
              class="streak lit"
              role="img"
              aria-label={t({
                message: "Driven on the day",
                comment: "Marks a day's table that this person drove on that very day",
              })}
              title={t({
                message: "Driven on the day",
                comment: "Marks a day's table that this person drove on that very day",
              })}
            >
              <Icon path={FLAME} />
            </span>
          )}
        </span>
        {showsGeneratedTitles() && <bdi class="daily-title">{day?.title ?? "…"}</bdi>}
      </Link>
      <p class="daily-foot secondary-text">
        <span>{day && (day.best ? <OwnBest best={day.best} /> : t`No lap yet`)}</span>
        <Link to={{ records: table }}>{t`Records`}</Link>
      </p>
    </li>
  );
}
