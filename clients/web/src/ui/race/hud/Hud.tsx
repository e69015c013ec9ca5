import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Road } from "../../../draw/table/roadGeometry";
import { isCrowded } from "../../../fieldSize";
import type { Point } from "../../../maths";
import { modeOf } from "../../../modes";
import type { Laps, RaceInfo, RacerInfo, Round } from "../../../net/protocol";
import type { Racer, Snapshot } from "../../../net/wireFormat";
import type { Shot } from "../../../playback/director";
import { lapStartTime, type RaceSource } from "../../../playback/raceSource";
import { ordinalSuffix } from "../../format";
import type { Size } from "../../useElementSize";
import { CarBadge } from "../../widgets/CarBadge";
import { TeamBadge } from "../../widgets/TeamBadge";
import type { Viewers } from "../paneLayout";
import { DuelBar } from "./DuelBar";
import { FadeNearCars } from "./FadeNearCars";
import { ItemSlot, usableItem } from "./ItemSlot";
import { LapTimes } from "./LapTimes";
import { Minimap } from "./Minimap";
import { Standings } from "./Standings";
import { StartLights } from "./StartLights";
import { mostStandingsRows } from "./standingsRows";
import { GhostGap, TimesToBeat } from "./TimesToBeat";
import { TyresAndDamage } from "./TyresAndDamage";

const LAST_LAP_BANNER_SECONDS = 1.8;

/** A recent frame. The HUD is updated less often than the canvas. */
export interface HudFrame extends Shot {
  snapshot: Snapshot;
  /** By grid row. */
  carPositions: Point[];
  flashing: number[];
}

interface Props {
  source: RaceSource;
  race: RaceInfo;
  roads: Road[];
  frame: Signal<HudFrame | null>;
  viewers: Viewers;
  named: boolean;
  /** A split screen's spare pane shows the standings, and nothing about one car. */
  spare: boolean;
  goingThrough?(snapshot: Snapshot): number[];
  size: Size;
  children: ComponentChildren;
}

/** Everything shown over the race: place, times, lights, warnings and map. */
export function Hud(props: Props) {
  const { source, race, roads, frame, viewers, named, spare, size, children } = props;
  if (!frame.value) return null;
  const { snapshot, row, chasing, flashing } = frame.value;
  const [laps, round, myRows] = [source.laps.value, source.round.value, viewers.rows];
  const racer = snapshot.racers[row] as Racer;
  const driving = myRows.includes(row) && !spare && !(named && snapshot.view);
  const sharing = named && snapshot.view ? myRows : [];
  const buttonFor = (row: number) => viewers.itemButtons[row] ?? "";
  const mode = modeOf(race);
  const aloneAgainstClock = mode.against_clock && race.racers.length === 1;
  const banner = round
    ? roundBanner(race, round)
    : driving && laps && mode.laps && lapBanner(race, laps, row, snapshot.time);
  const warning = driving && snapshot.phase === "racing" && warningFor(racer, race);
  const ownRows = driving ? [row] : myRows;
  const mainRows = [...new Set([...ownRows, ...flashing, row, chasing ?? row])];
  // In a crowd some car is always near, so the HUD makes way only for those that are being watched.
  const positionsOf = (rows: number[]) =>
    frame.value?.carPositions.filter((_, n) => rows.includes(n) && !snapshot.racers[n]?.out) ?? [];
  const carPositions = positionsOf(isCrowded(race) ? mainRows : [...race.racers.keys()]);
  return (
    <div class={source.results?.value ? "hud race-over" : "hud"}>
      <FadeNearCars corner="top-left" carPositions={carPositions}>
        {mode.against_clock && <TimesToBeat ghosts={source.ghosts?.value[row]} />}
        {driving && !round && !mode.against_clock && mode.ends && (
          <p class="place">
            {racer.place}
            <sup>{ordinalSuffix(racer.place)}</sup>
          </p>
        )}
        {!round?.lights.length && mode.ends && !aloneAgainstClock && !(driving && named) && (
          <Standings
            race={race}
            snapshot={snapshot}
            myRows={spare ? [] : myRows}
            flashing={flashing}
            followed={named && !spare && isCrowded(race) ? [row] : []}
            mainRows={mainRows}
            mostRows={mostStandingsRows(size, { driving, touch: viewers.touch })}
            height={size.height}
            through={props.goingThrough?.(snapshot) ?? []}
            round={round}
            laps={laps}
            gaps={mode.against_clock || round ? [] : source.leaderGaps?.seconds}
          />
        )}
      </FadeNearCars>
      <FadeNearCars corner="top-right" carPositions={carPositions}>
        {laps && mode.laps && !spare && (
          <LapTimes
            race={race}
            laps={laps}
            row={row}
            time={snapshot.time}
            split={source.splits?.value[row]}
          />
        )}
        {!spare && <TyresAndDamage racer={racer} />}
        {driving && <ItemSlot item={usableItem(race, snapshot, row)} button={buttonFor(row)} />}
        {sharing.map((row) => (
          <ItemSlot
            key={row}
            item={usableItem(race, snapshot, row)}
            button={buttonFor(row)}
            holder={race.racers[row]}
          />
        ))}
      </FadeNearCars>
      <FadeNearCars
        corner="top-middle"
        carPositions={snapshot.phase === "countdown" ? [] : carPositions}
      >
        {round && snapshot.duel && (
          <DuelBar race={race} round={round} secondsLeft={snapshot.duel.timer} />
        )}
        <StartLights
          snapshot={snapshot}
          secondsSinceGreen={
            snapshot.duel ? secondsIntoRound(race, snapshot.duel.timer) : snapshot.time
          }
        />
        {mode.against_clock && !racer.finished && <GhostGap seconds={source.gaps?.value[row]} />}
        {banner ? <p class="banner">{banner}</p> : warning && <p class="warning">{warning}</p>}
      </FadeNearCars>
      <FadeNearCars corner="bottom-right" carPositions={carPositions}>
        {children}
        <Minimap
          roads={roads}
          racers={snapshot.racers}
          infos={race.racers}
          myRows={ownRows}
          mainRows={mainRows}
          flashing={flashing}
        />
      </FadeNearCars>
      {named && !spare && (
        <FadeNearCars corner="bottom-middle" carPositions={carPositions}>
          <Caption race={race} frame={frame.value} keys={viewers.keys[row]} />
        </FadeNearCars>
      )}
    </div>
  );
}

/** Whose car the pane follows, and so whose clock it shows. */
function Caption({ race, frame, keys }: { race: RaceInfo; frame: HudFrame; keys?: string }) {
  const { name, color, team } = race.racers[frame.row] as RacerInfo;
  const place = frame.snapshot.time > 0 && frame.snapshot.racers[frame.chasing ?? -1]?.place;
  return (
    <p class="caption hud-panel">
      <CarBadge color={color} row={frame.row} />
      <bdi>{name}</bdi>
      <TeamBadge team={team} />
      {keys && !frame.snapshot.view && <kbd>{keys}</kbd>}
      {place && !modeOf(race).against_clock && modeOf(race).ends && (
        <span>
          fights for {place}
          {ordinalSuffix(place)}
        </span>
      )}
    </p>
  );
}

function secondsIntoRound(race: RaceInfo, secondsLeft: number): number {
  return (race.setup.duel as { round_limit: number }).round_limit - secondsLeft;
}

export function warningFor(racer: Racer, { bodies }: RaceInfo): string {
  const hasPeas = bodies.some(({ kind }) => kind === "pea");
  if (racer.out) return hasPeas ? "Out! Steer to aim a pea" : "Out of this round";
  if (racer.auto) return "A bot is driving. Steer to take over";
  if (racer.falling || racer.held || racer.finished) return "";
  if (racer.astray) return "Back to the road!";
  if (racer.wrong_way) return "Wrong way!";
  return racer.near_edge ? "Keep up!" : "";
}

function roundBanner({ racers }: RaceInfo, { champion, round_winner }: Round) {
  const winner = racers[champion ?? round_winner ?? -1];
  return (
    winner && (
      <>
        <bdi>{winner.name}</bdi> {champion === null ? "takes the round!" : "is the champion!"}
      </>
    )
  );
}

function lapBanner(race: RaceInfo, laps: Laps, row: number, time: number): string {
  const done = laps.racers[row]?.lap_times ?? [];
  if (done.length >= race.laps) return "Finished!";
  return done.length &&
    done.length === race.laps - 1 &&
    time - lapStartTime(laps, row) < LAST_LAP_BANNER_SECONDS
    ? "Last lap!"
    : "";
}
