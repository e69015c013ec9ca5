import { t } from "@lingui/core/macro";
import { language } from "../../i18n/i18n";
import { dayInWords } from "../generatedTables";
import { Link } from "../Link";
import { DayPicture, nextTableIn, OwnBest, Streak } from "./dayParts";
import { useDaily } from "./useDaily";

/** Its own title is English, and what stands for that elsewhere would repeat the card's label. */
function titleOf({ title, date }: { title: string; date: string }): string {
  return language.value === "en" ? title : dayInWords(date);
}

/** Today's table, for the home page. It is the same size before it has loaded. */
export function DailyCard() {
  const { daily, minutesLeft, error } = useDaily();
  const face = (
    <>
      <DayPicture table={daily?.table} />
      <span class="daily-words">
        <span class="daily-label">
          {t`Table of the day`}
          {daily && <OwnBest best={daily.best} />}
        </span>
        {daily ? (
          <bdi class="daily-title">{titleOf(daily)}</bdi>
        ) : (
          <span class="secondary-text" role="status">
            {error
              ? t({
                  message: "It cannot be fetched just now.",
                  comment: "It is the table of the day",
                })
              : t`Laying today's table…`}
          </span>
        )}
        {daily && daily.streak !== null && (
          <Streak days={daily.streak} isSafe={daily.driven_on_the_day} />
        )}
      </span>
    </>
  );
  return (
    <section class="daily-card" aria-label={t`The table of the day`}>
      {daily ? (
        <Link class="daily-face" to={{ drive: daily.table }}>
          {face}
        </Link>
      ) : (
        <div class="daily-face">{face}</div>
      )}
      <p class="daily-foot secondary-text">
        <span>{daily && nextTableIn(minutesLeft)}</span>
        <Link to={{ daily: "" }}>
          {t({ message: "Past days", comment: "Link to the tables of earlier days" })}
        </Link>
      </p>
    </section>
  );
}
