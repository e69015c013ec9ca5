import type { Signal } from "@preact/signals";
import type { Scenery } from "../../draw/scenery";
import type { Laps, RaceInfo, RacerLaps } from "../../net/protocol";
import type { Session } from "../../net/session";
import type { Racer, Snapshot } from "../../net/wire";
import { clockTime, ordinalEnding } from "../format";
import { Lights } from "./Lights";
import { Minimap } from "./Minimap";

interface Props {
  session: Session;
  race: RaceInfo;
  scenery: Scenery;
  shown: Signal<Snapshot | undefined>;
}

export function Hud({ session, race, scenery, shown }: Props) {
  const [moment, laps, myRows] = [shown.value, session.laps.value, session.myRows.value];
  if (!moment || !laps) return null;
  const row = myRows[0] ?? moment.racers.findIndex(({ place }) => place === 1);
  const [racer, mine] = [moment.racers[row], laps.racers[row]];
  if (!racer || !mine) return null;
  const warning = myRows.length > 0 && warningFor(racer);
  return (
    <div class="hud">
      <div class="top-left">
        {myRows.length > 0 && (
          <p class="place">
            {racer.place}
            <sup>{ordinalEnding(racer.place)}</sup>
          </p>
        )}
        <Standings race={race} moment={moment} myRows={myRows} />
      </div>
      <div class="top-right">
        <Times race={race} laps={laps} mine={mine} time={moment.time} />
      </div>
      <div class="top-middle">
        <Lights moment={moment} />
        {warning && <p class="warning">{warning}</p>}
        {myRows.length > 0 && racer.finished && <p class="banner">Finished!</p>}
      </div>
      <Minimap road={scenery.road} racers={moment.racers} infos={race.racers} myRows={myRows} />
      {myRows.length > 0 && moment.phase === "countdown" && (
        <p class="hint">Arrows or WASD to drive · Space for the handbrake · R to get back on</p>
      )}
    </div>
  );
}

function warningFor(racer: Racer): string {
  if (racer.astray) return "Back to the road!";
  return racer.wrong_way && !racer.finished ? "Wrong way!" : "";
}

function Standings({
  race,
  moment,
  myRows,
}: {
  race: RaceInfo;
  moment: Snapshot;
  myRows: number[];
}) {
  const order = [...moment.racers.entries()].sort(([, a], [, b]) => a.place - b.place);
  return (
    <ol class="standings plate" aria-label="Standings">
      {order.map(([row, racer]) => (
        <li key={row} class={myRows.includes(row) ? "mine" : ""}>
          <b style={{ borderColor: race.racers[row]?.color }}>{racer.place}</b>
          <bdi>{race.racers[row]?.name}</bdi>
          {racer.finished && <i class="chequer" role="img" aria-label="finished" />}
        </li>
      ))}
    </ol>
  );
}

function Times({
  race,
  laps,
  mine,
  time,
}: {
  race: RaceInfo;
  laps: Laps;
  mine: RacerLaps;
  time: number;
}) {
  const done = mine.lap_times;
  return (
    <div class="times plate">
      <p class="lap">
        Lap <b>{Math.min(done.length + 1, race.laps)}</b>/{race.laps}
      </p>
      <p class="clock">{clockTime(mine.finish_time ?? time, 1)}</p>
      {done.length > 0 && (
        <dl>
          <dt>Last</dt>
          <dd>{clockTime(done.at(-1))}</dd>
          <dt>Best</dt>
          <dd>{clockTime(Math.min(...done))}</dd>
        </dl>
      )}
      {laps.closes_at !== null && (
        <p class="closing">Ends in {Math.max(Math.ceil(laps.closes_at - time), 0)} s</p>
      )}
    </div>
  );
}
