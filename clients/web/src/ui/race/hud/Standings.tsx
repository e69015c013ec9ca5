import type { Laps, RaceInfo, Round } from "../../../net/protocol";
import type { Snapshot } from "../../../net/wireFormat";

interface Props {
  race: RaceInfo;
  snapshot: Snapshot;
  myRows: number[];
  round: Round | null;
  laps: Laps | null;
  /** By grid row, the seconds behind the leader. */
  gaps?: (number | undefined)[];
}

/** The cars in race order. */
export function Standings({ race, snapshot, myRows, round, laps, gaps = [] }: Props) {
  const order = [...snapshot.racers.entries()].sort(([, a], [, b]) => a.place - b.place);
  return (
    <ol class="standings hud-panel" aria-label="Standings">
      {order.map(([row, racer]) => (
        <li key={row} class={`${myRows.includes(row) ? "mine" : ""} ${racer.out ? "out" : ""}`}>
          <b style={{ borderColor: race.racers[row]?.color }}>{racer.place}</b>
          <bdi>{race.racers[row]?.name}</bdi>
          {racer.finished && <i class="finish-flag" role="img" aria-label="finished" />}
          {laps?.racers[row]?.penalty ? (
            <span class="gap urgent">+{laps.racers[row].penalty} s</span>
          ) : racer.place > 1 && gaps[row] ? (
            <span class="gap">+{gaps[row].toFixed(1)}</span>
          ) : null}
          {round && <span class="points">{round.points[row]}</span>}
        </li>
      ))}
    </ol>
  );
}
