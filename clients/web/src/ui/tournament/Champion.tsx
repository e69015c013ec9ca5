import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { last } from "../../arrays";
import type { Bracket, Entrant } from "../../net/protocol";
import { personName, roundTitle } from "../../serverText/names";
import { aroundOrdinal } from "../format";
import { replayLink } from "../pageAddress";
import type { ReelCost } from "../replay/reelCost";
import { useTableTitles } from "../useServerData";
import { CarPicture } from "../widgets/CarPicture";
import { carOf, FinalPodium } from "./FinalPodium";
import { Marks, outcomeOf } from "./HeatLines";
import { Trophy } from "./Trophy";

const CONFETTI = 48;

interface Props {
  bracket: Bracket;
  champion: Entrant;
  /** By code, for the heats that this screen saw end. */
  reelCosts: Map<string, ReelCost>;
}

/** The end of a tournament: its champion, the final's podium, and how they got there. */
export function Champion({ bracket, champion, reelCosts }: Props) {
  const name = personName(champion.name);
  const titleOf = useTableTitles();
  const road = bracket.rounds.flatMap((round) =>
    round.heats.flatMap((heat) => {
      const driver = heat.drivers.find(({ id, place }) => id === champion.id && place !== null);
      return driver ? [{ round, heat, driver }] : [];
    }),
  );
  const final = last(road)?.round.heats.length === 1 ? last(road)?.heat : undefined;
  return (
    <div class="ending">
      <Confetti />
      <section class="champion" aria-label={t`Champion`}>
        <CarPicture {...carOf(last(road)?.driver)} large />
        <h2 style={{ "--letters": Math.max([...name].length, 8) }}>
          <Trans comment="The name is large, on a line of its own. The empty tag is a trophy">
            <bdi>{name}</bdi>{" "}
            <span>
              <Trophy /> is the champion!
            </span>
          </Trans>
        </h2>
      </section>
      {final ? (
        <FinalPodium final={final} cost={reelCosts.get(final.code)} />
      ) : (
        <p class="final-podium">{t`No final was raced, so the best of the last round wins.`}</p>
      )}
      <ol
        class="road-to-title"
        aria-label={t`The champion's races`}
        style={{ "--rounds": road.length }}
      >
        {road.map(({ round, heat: { code, replay }, driver }) => (
          <li key={code}>
            <LargePlace place={driver.place ?? 0} />
            <div>
              <h3>{roundTitle(round)}</h3>
              <p>
                {titleOf(round.table)} · {outcomeOf(bracket, driver)}
              </p>
              <p class="name-row">
                {replay && (
                  <a href={replayLink({ replay })} target="_blank" rel="noopener">
                    {t({ message: "Replay", comment: "Noun: a link to a race's recording" })}
                  </a>
                )}
                <Marks driver={driver} standIn={driver.stand_in} />
              </p>
            </div>
          </li>
        ))}
      </ol>
    </div>
  );
}

function LargePlace({ place }: { place: number }) {
  const [before, after] = aroundOrdinal(place);
  return (
    <b>
      {before && <small>{before}</small>}
      {place}
      {after && <small class={/^[a-z]+$/.test(after) ? "raised" : undefined}>{after}</small>}
    </b>
  );
}

/** The multipliers only scatter the pieces, alike at every render. */
function Confetti() {
  return (
    <div class="confetti" aria-hidden="true">
      {Array.from({ length: CONFETTI }, (_, n) => (
        <i
          key={n}
          style={{
            left: `${(n * 61.8) % 100}%`,
            background: `hsl(${(n * 47) % 360}, 90%, 62%)`,
            animationDelay: `${(n * 0.37) % 4}s`,
            animationDuration: `${3.5 + ((n * 0.73) % 2.5)}s`,
          }}
        />
      ))}
    </div>
  );
}
