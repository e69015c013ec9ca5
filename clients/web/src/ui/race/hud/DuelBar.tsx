import { t } from "@lingui/core/macro";
import type { RaceInfo, Round } from "../../../net/protocol";
import { personName } from "../../../serverText/names";
import { CarBadge } from "../../widgets/CarBadge";

interface Props {
  race: RaceInfo;
  round: Round;
  secondsLeft: number;
}

const TIMER_SHOWN_SECONDS = 10;

/**
 * A duel's round and score. With two cars, the first's lights are round and the second's square.
 */
export function DuelBar({ race, round, secondsLeft }: Props) {
  const [first, second] = race.racers;
  const firstCarLights = round.lights.filter((row) => row === 0).length;
  const firstTo = t({
    message: `first to ${{ rounds: round.target }}`,
    comment: "The first driver to win this many rounds wins the duel",
  });
  return (
    <div class="duel hud-panel">
      {round.lights.length > 0 && (
        <div
          class="duel-lights"
          role="img"
          aria-label={`${first?.name} ${firstCarLights}, ${second?.name} ${round.target - firstCarLights}`}
        >
          <bdi>{personName(first?.name ?? "")}</bdi>
          {first && <CarBadge color={first.color} row={0} />}
          {round.lights.map((row, light) => (
            <i
              key={`${light}:${row}`}
              class={row ? "" : "circle"}
              style={{ background: race.racers[row]?.color }}
            />
          ))}
          {second && <CarBadge color={second.color} row={1} />}
          <bdi>{personName(second?.name ?? "")}</bdi>
        </div>
      )}
      <p>
        {t({ message: `Round ${{ number: round.round }}`, comment: "A round of a duel" })}
        {round.lights.length === 0 && ` · ${firstTo}`}
        {secondsLeft < TIMER_SHOWN_SECONDS && round.round_winner === null && (
          <b class="urgent">
            {" "}
            ·{" "}
            {t({
              message: `leader takes it in ${{ seconds: Math.ceil(secondsLeft) }}`,
              comment: "When these seconds run out, the car in front wins the round",
            })}
          </b>
        )}
      </p>
    </div>
  );
}
