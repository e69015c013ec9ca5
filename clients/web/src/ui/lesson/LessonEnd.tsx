import { t } from "@lingui/core/macro";
import type { Results } from "../../net/protocol";
import { useDaily } from "../daily/useDaily";
import { singleClick } from "../doubleClicks";
import { Link } from "../Link";
import { Podium } from "../race/results/Podium";
import { FateNote } from "../race/results/ReplayLinks";
import { ResultsTable } from "../race/results/ResultsTable";
import { placeBanner } from "../solo/placeBanner";
import type { SoloView } from "../solo/SoloRoom";

/** How the first race went, and what to do next. */
export function LessonEnd({ session, room, race, results }: SoloView & { results: Results }) {
  const own = results.standings.find(({ racer }) => session.ownRows.value.includes(racer));
  const place = own?.place ?? results.standings.length;
  const { daily } = useDaily();
  return (
    <div class="screen results short lesson-end">
      <header>
        <h1 class="banner">{placeBanner(place)}</h1>
        <Podium standings={results.standings} />
      </header>
      <section class="card scores" aria-label={t`Results`}>
        <FateNote session={session} results={results} />
        <div class="this-race">
          <ResultsTable session={session} room={room} race={race} results={results} />
        </div>
      </section>
      <section class="card what-next" aria-label={t`What next`}>
        <Link class="button primary" to={{ medals: "" }} replace>{t`Go for a medal`}</Link>
        <div class="row actions">
          <Link
            class="button"
            to={daily ? { drive: daily.table } : { daily: "" }}
            replace
          >{t`Table of the day`}</Link>
          <button
            type="button"
            onClick={singleClick(() => session.send({ type: "start" }))}
          >{t`Race again`}</button>
          <Link class="button" to={{}} replace>
            {t({ message: "Home", comment: "Link to the home page" })}
          </Link>
        </div>
      </section>
    </div>
  );
}
