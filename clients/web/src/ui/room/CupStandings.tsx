import { plural, t } from "@lingui/core/macro";
import type { CupInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { personName } from "../../serverText/names";
import { TeamScores } from "../race/results/TeamScores";
import { shortList } from "../shortList";
import { CarBadge } from "../widgets/CarBadge";
import { TeamBadge } from "../widgets/TeamBadge";

interface Props {
  session: RoomSession;
  cup: CupInfo;
  /** With more rows than this, it shows the leaders and this device's own people. */
  most?: number;
  /** Sets the rows in columns of this many. */
  perColumn?: number;
}

/** The points in the cup so far. */
export function CupStandings({ session, cup, most = Infinity, perColumn }: Props) {
  const { standings } = cup;
  const own = standings.flatMap(({ person }, index) => (session.isOwn(person) ? [index] : []));
  const shown = shortList(standings.length, own, most);
  const hidden = standings.length - shown.length;
  const level = new Set(shown.map((index) => standings[index]?.points)).size < shown.length;
  return (
    <section class="cup">
      <h2>
        {cup.done < cup.races
          ? t`The cup, after race ${{ race: cup.done }} of ${{ races: cup.races }}`
          : t`The cup: final standings`}
      </h2>
      <TeamScores teams={cup.teams} label={t`Teams in the cup`} />
      <ol
        class={perColumn ? "cup-rows in-columns" : "cup-rows"}
        aria-label={t`Cup standings`}
        style={{ "--lines": perColumn }}
      >
        {standings.map(
          ({ name, color, points, banned, team }, index) =>
            shown.includes(index) && (
              <li
                key={index}
                data-place={index + 1}
                class={own.includes(index) ? "name-row mine" : "name-row"}
              >
                <CarBadge color={color} />
                <TeamBadge team={team} />
                <bdi>{personName(name)}</bdi>
                {banned && (
                  <span class="badge">
                    {t({ message: "Banned", comment: "A small badge beside a person" })}
                  </span>
                )}
                <span class="points">{points}</span>
              </li>
            ),
        )}
      </ol>
      {hidden > 0 && (
        <p class="note">{plural(hidden, { one: "And # more.", other: "And # more." })}</p>
      )}
      {level && (
        <p class="note">{t`Level on points: the better finish in the last race goes first.`}</p>
      )}
    </section>
  );
}
