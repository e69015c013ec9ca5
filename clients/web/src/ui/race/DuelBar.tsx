import type { RaceInfo, Round } from "../../net/protocol";

interface Props {
  race: RaceInfo;
  round: Round;
  timer: number;
}

const TIMER_SHOWS_FROM = 10;

/** The bar for two cars. The first car's lights are round and the second's square. */
export function DuelBar({ race, round, timer }: Props) {
  const [first, second] = race.racers;
  const held = round.lights.filter((row) => row === 0).length;
  return (
    <div class="duel plate">
      {round.lights.length > 0 && (
        <div
          class="bar"
          role="img"
          aria-label={`${first?.name} ${held}, ${second?.name} ${round.target - held}`}
        >
          <bdi>{first?.name}</bdi>
          {round.lights.map((row, light) => (
            <i
              key={`${light}:${row}`}
              class={row ? "" : "round"}
              style={{ background: race.racers[row]?.color }}
            />
          ))}
          <bdi>{second?.name}</bdi>
        </div>
      )}
      <p>
        Round {round.round}
        {round.lights.length === 0 && ` · first to ${round.target}`}
        {timer < TIMER_SHOWS_FROM && round.round_winner === null && (
          <b class="closing"> · leader takes it in {Math.ceil(timer)}</b>
        )}
      </p>
    </div>
  );
}
