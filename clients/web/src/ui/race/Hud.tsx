import type { Signal } from "@preact/signals";
import type { Road } from "../../draw/road";
import { keyFor, labelOf, nameOfSet } from "../../input/bindings";
import type { Point } from "../../maths";
import { type Broadcast, lapBegan } from "../../net/broadcast";
import type { Laps, RaceInfo, Round } from "../../net/protocol";
import type { Racer, Snapshot } from "../../net/wire";
import { ordinalEnding } from "../format";
import { Condition } from "./Condition";
import { DuelBar } from "./DuelBar";
import { Lights } from "./Lights";
import { Minimap } from "./Minimap";
import { Shy } from "./Shy";
import { Standings } from "./Standings";
import { Times } from "./Times";
import { Gap, Targets } from "./Trial";

const LAP_NEWS_SECONDS = 1.8;

/** A recent frame. The HUD need not change as often as the canvas. */
export interface Shown {
  moment: Snapshot;
  /** The car that the pane is about. */
  row: number;
  spots: Point[];
}

interface Props {
  source: Broadcast;
  race: RaceInfo;
  roads: Road[];
  shown: Signal<Shown | null>;
}

export function Hud({ source, race, roads, shown }: Props) {
  if (!shown.value) return null;
  const { moment, row, spots } = shown.value;
  const [laps, round, myRows] = [source.laps.value, source.round.value, source.myRows.value];
  const racer = moment.racers[row] as Racer;
  const driving = myRows.includes(row);
  const trial = race.mode === "time_trial";
  const roaming = race.mode === "free_roam";
  const news = round
    ? roundNews(race, round)
    : driving && laps && lapNews(race, laps, row, moment.time);
  const warning = driving && moment.phase === "racing" && warningFor(racer);
  return (
    <div class={source.results?.value ? "hud over" : "hud"}>
      <Shy corner="top-left" spots={spots}>
        {trial && <Targets ghosts={source.ghosts?.value[row]} />}
        {driving && !round && !trial && !roaming && (
          <p class="place">
            {racer.place}
            <sup>{ordinalEnding(racer.place)}</sup>
          </p>
        )}
        {!round?.lights.length && !roaming && !(trial && race.racers.length === 1) && (
          <Standings race={race} moment={moment} myRows={myRows} round={round} />
        )}
      </Shy>
      <Shy corner="top-right" spots={spots}>
        {laps && !roaming && (
          <Times
            race={race}
            laps={laps}
            row={row}
            time={moment.time}
            split={source.splits?.value[row]}
          />
        )}
        <Condition racer={racer} />
      </Shy>
      <Shy corner="top-middle" spots={spots}>
        {round && moment.duel && <DuelBar race={race} round={round} timer={moment.duel.timer} />}
        <Lights
          moment={moment}
          sinceGreen={moment.duel ? roundTime(race, moment.duel.timer) : moment.time}
        />
        {trial && !racer.finished && <Gap seconds={source.gaps?.value[row]} />}
        {news ? <p class="banner">{news}</p> : warning && <p class="warning">{warning}</p>}
      </Shy>
      <Shy corner="bottom-right" spots={spots}>
        <Minimap roads={roads} racers={moment.racers} infos={race.racers} myRows={myRows} />
      </Shy>
      {driving && myRows.length === 1 && moment.time === 0 && (
        <KeyHint restarts={trial && race.racers.length === 1} />
      )}
    </div>
  );
}

function KeyHint({ restarts }: { restarts: boolean }) {
  const key = (action: "handbrake" | "respawn" | "horn") => <kbd>{labelOf(keyFor(1, action))}</kbd>;
  return (
    <p class="hint">
      <kbd>{nameOfSet(0)}</kbd> or <kbd>{nameOfSet(1)}</kbd> drive {key("handbrake")} handbrake{" "}
      {key("respawn")} {restarts ? "restart" : "respawn"} {key("horn")} horn
    </p>
  );
}

function roundTime(race: RaceInfo, timer: number): number {
  return (race.setup.duel as { round_limit: number }).round_limit - timer;
}

function warningFor(racer: Racer): string {
  if (racer.out) return "Out of this round";
  if (racer.auto) return "A bot has the wheel";
  if (racer.falling || racer.held || racer.finished) return "";
  if (racer.astray) return "Back to the road!";
  if (racer.wrong_way) return "Wrong way!";
  return racer.near_edge ? "Keep up!" : "";
}

function roundNews({ racers }: RaceInfo, { champion, round_winner }: Round) {
  const winner = racers[champion ?? round_winner ?? -1];
  return (
    winner && (
      <>
        <bdi>{winner.name}</bdi> {champion === null ? "takes the round!" : "is the champion!"}
      </>
    )
  );
}

function lapNews(race: RaceInfo, laps: Laps, row: number, time: number): string {
  const done = laps.racers[row]?.lap_times ?? [];
  if (done.length >= race.laps) return "Finished!";
  return done.length &&
    done.length === race.laps - 1 &&
    time - lapBegan(laps, row) < LAP_NEWS_SECONDS
    ? "Last lap!"
    : "";
}
