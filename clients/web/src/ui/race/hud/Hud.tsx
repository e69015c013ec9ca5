import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Scenery } from "../../../draw/table/scenery";
import { isCrowded } from "../../../fieldSize";
import { modeOf } from "../../../modes";
import type { Laps, RaceInfo, Round } from "../../../net/protocol";
import type { Racer, Snapshot } from "../../../net/wireFormat";
import { lapStartTime, type RaceSource } from "../../../playback/raceSource";
import { personName, tableTitle } from "../../../serverText/names";
import type { Size } from "../../useElementSize";
import { Caption } from "../broadcast/Caption";
import { MomentFeed } from "../broadcast/MomentFeed";
import { raceHeadline } from "../broadcast/raceHeadline";
import { isIntroducingGrid, StartingGrid } from "../broadcast/StartingGrid";
import type { PaneRole, Viewers } from "../paneLayout";
import { DuelBar } from "./DuelBar";
import { FadeNearCars } from "./FadeNearCars";
import type { HudFrame } from "./hudFrame";
import { ItemSlot, usableItem } from "./ItemSlot";
import { LapTimes } from "./LapTimes";
import { Minimap } from "./Minimap";
import { Place } from "./Place";
import { Standings } from "./Standings";
import { StartLights } from "./StartLights";
import { mostStandingsRows } from "./standingsRows";
import { GhostGap, TimesToBeat } from "./TimesToBeat";
import { TyresAndDamage } from "./TyresAndDamage";
import { warningFor } from "./warnings";

const LAST_LAP_BANNER_SECONDS = 1.8;

interface Props {
  source: RaceSource;
  race: RaceInfo;
  scenery: Scenery;
  frame: Signal<HudFrame | null>;
  viewers: Viewers;
  named: boolean;
  captioned: boolean;
  /** A split screen's spare pane shows the standings, and nothing about one car. */
  role: PaneRole;
  goingThrough?(snapshot: Snapshot): number[];
  size: Size;
  children: ComponentChildren;
}

/** Everything shown over the race: place, times, lights, warnings and map. */
export function Hud(props: Props) {
  const { source, race, scenery, frame, viewers, named, role, size, children } = props;
  if (!frame.value) return null;
  const { snapshot, standings, row, rival, flashing } = frame.value;
  const spare = role === "spare";
  const [laps, round, myRows] = [source.laps.value, source.round.value, viewers.rows];
  const racer = snapshot.racers[row] as Racer;
  const driving = myRows.includes(row) && !spare && !(named && snapshot.view);
  const sharing = named && snapshot.view ? myRows : [];
  const buttonFor = (row: number) => viewers.itemButtons[row] ?? "";
  const mode = modeOf(race);
  const aloneAgainstClock = mode.against_clock && race.racers.length === 1;
  const tellsStory = spare || (role === "whole" && !myRows.length);
  const ownPane = driving || role === "part";
  const place = standings.racers[row]?.place ?? 0;
  const introducing = tellsStory && isIntroducingGrid(race, snapshot, round);
  const listed = !round?.lights.length && mode.ends && !aloneAgainstClock && !(ownPane && named);
  const mostRows = mostStandingsRows(size, { driving, touch: viewers.touch });
  const banner = round
    ? roundBanner(race, round)
    : laps &&
      mode.laps &&
      (ownPane
        ? lapBanner(race, laps, row, snapshot.time)
        : tellsStory && raceHeadline(race, laps, snapshot.time));
  const warning = driving && snapshot.phase === "racing" && warningFor(racer, race, snapshot.tick);
  const ownRows = driving ? [row] : myRows;
  const mainRows = [...new Set([...ownRows, ...flashing, row, rival ?? row])];
  // In a crowd some car is always near, and a spectator needs the standings more than the stragglers,
  // so then the HUD makes way only for the cars that are being watched.
  const positionsOf = (rows: number[]) =>
    frame.value?.carPositions.filter((_, n) => rows.includes(n) && !snapshot.racers[n]?.out) ?? [];
  const onlyWatched = isCrowded(race) || (tellsStory && props.captioned);
  const carPositions = positionsOf(onlyWatched ? mainRows : [...race.racers.keys()]);
  return (
    <div
      class={source.results?.value ? "hud race-over" : "hud"}
      style={{ "--pane-width": `${size.width}px` }}
    >
      <FadeNearCars corner="top-left" carPositions={introducing ? [] : carPositions}>
        {mode.against_clock && !source.trial?.value && (
          <TimesToBeat
            ghosts={source.ghosts?.value[row]}
            driver={driving ? undefined : race.racers[row]?.name}
          />
        )}
        {ownPane && !round && !mode.against_clock && mode.ends && <Place place={place} />}
        {introducing && (
          <StartingGrid
            race={race}
            title={tableTitle(scenery.table)}
            cup={source.cup?.value}
            size={size}
          />
        )}
        {listed && !introducing && (
          <Standings
            race={race}
            snapshot={standings}
            marksStandIns={tellsStory}
            myRows={spare ? [] : myRows}
            flashing={flashing}
            followed={props.captioned ? [row] : []}
            mainRows={mainRows}
            mostRows={mostRows}
            height={size.height}
            through={props.goingThrough?.(standings) ?? []}
            round={round}
            laps={laps}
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
            over={snapshot.phase === "finished"}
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
        {tellsStory && (
          <MomentFeed race={race} moments={source.moments.value} snapshot={standings} />
        )}
      </FadeNearCars>
      <FadeNearCars corner="bottom-right" carPositions={carPositions}>
        {children}
        <Minimap
          roads={scenery.roads}
          racers={snapshot.racers}
          infos={race.racers}
          myRows={ownRows}
          mainRows={mainRows}
          flashing={flashing}
        />
      </FadeNearCars>
      {props.captioned && !introducing && (
        <FadeNearCars corner="bottom-middle" carPositions={carPositions}>
          <Caption race={race} frame={frame.value} keys={viewers.keys[row]} placed={!ownPane} />
        </FadeNearCars>
      )}
    </div>
  );
}

function secondsIntoRound(race: RaceInfo, secondsLeft: number): number {
  return (race.setup.duel as { round_limit: number }).round_limit - secondsLeft;
}

function roundBanner({ racers }: RaceInfo, { champion, round_winner }: Round) {
  const winner = racers[champion ?? round_winner ?? -1];
  if (!winner) return null;
  const name = personName(winner.name);
  return champion === null ? (
    <Trans>
      <bdi>{name}</bdi> takes the round!
    </Trans>
  ) : (
    <Trans>
      <bdi>{name}</bdi> is the champion!
    </Trans>
  );
}

function lapBanner(race: RaceInfo, laps: Laps, row: number, time: number): string {
  const done = laps.racers[row]?.lap_times ?? [];
  if (done.length >= race.laps)
    return t({ message: "Finished!", comment: "To a driver who has crossed the finish line" });
  return done.length &&
    done.length === race.laps - 1 &&
    time - lapStartTime(laps, row) < LAST_LAP_BANNER_SECONDS
    ? t({ message: "Last lap!", comment: "The final lap begins" })
    : "";
}
