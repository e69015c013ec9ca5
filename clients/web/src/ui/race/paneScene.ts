// What one pane draws: which car it is on, through which camera, and whom it names.

import { t } from "@lingui/core/macro";
import {
  type Camera,
  chaseCamera,
  followCamera,
  sharedViewCamera,
  wholeTableCamera,
} from "../../draw/cameras";
import { ghostLook } from "../../draw/cars/ghostLook";
import type { ViewSize } from "../../draw/overlays";
import type { Scenery } from "../../draw/table/scenery";
import { isCrowded } from "../../fieldSize";
import { sharingItsTurn } from "../../input/screenTurn";
import { modeOf } from "../../modes";
import { type Guide, type RaceInfo, TICKS_PER_SECOND } from "../../net/protocol";
import type { Snapshot } from "../../net/wireFormat";
import type { Shot } from "../../playback/currentShot";
import { Director } from "../../playback/director";
import { FinalStretch } from "../../playback/finalStretch";
import { Flashes } from "../../playback/flashes";
import { LeaderFollower, TurnFollower } from "../../playback/followers";
import { ghostPoseAt } from "../../playback/poseCurve";
import { leaderRow } from "../../playback/raceOrder";
import { lapStartTime, type RaceSource } from "../../playback/raceSource";
import { personName } from "../../serverText/names";
import type { RaceSound } from "../../sound/raceSound";
import type { HudFrame } from "./hud/hudFrame";
import type { CameraTarget, Viewers } from "./paneLayout";
import type { RaceScene } from "./RaceCanvas";

const HUD_INTERVAL_MS = 90;
/** A long list that changed more often could not be read, and is slow to paint. */
const LONG_LIST_TICKS = TICKS_PER_SECOND / 2;
/** Among this many panes or more, each shows less of the table, or the cars would be specks. */
const SMALL_PANES = { count: 3, zoom: 1.35 };
/** For a small field. Any closer, and both cars of a fight might not be in the picture. */
const DIRECTOR_ZOOM = 1.2;

type FullView = ViewSize & { widest?: number };

/** All that a pane's scene is made from. `RacePane` explains those that are its props. */
export interface PaneSetup {
  source: RaceSource;
  scenery: Scenery;
  race: RaceInfo;
  cameraTarget: CameraTarget;
  viewers: Viewers;
  leading: boolean;
  ignoreSharedView: boolean;
  guide: Guide | null | undefined;
  chase: boolean;
  sound: RaceSound | null;
  goingThrough(snapshot: Snapshot): number[];
  showInHud(frame: HudFrame): void;
}

export function createPaneScene(setup: PaneSetup): RaceScene {
  const { source, scenery, race, cameraTarget, viewers, sound } = setup;
  const myRows = source.myRows.peek();
  const fullView = (race.setup.view as FullView | null) ?? undefined;
  const alone = viewers.rows.length === 1 && myRows.length === 1;
  const split = viewers.rows.length > 1 && !fullView && cameraTarget !== "table";
  const small = split && viewers.rows.length >= SMALL_PANES.count;
  const watching = typeof cameraTarget !== "number" || !viewers.rows.includes(cameraTarget);
  const keepsToView = Boolean(fullView) && !leavesSharedView(setup);
  const picksOutFollowed = watching && !keepsToView && cameraTarget !== "table";
  // A view that widens would shrink the car of a driver who has a screen to themselves.
  const followsOwnCar = alone && !watching && (fullView?.widest ?? 1) > 1;

  const chooseShot = shotChooser(setup, keepsToView);
  const flashes = new Flashes();
  let flashing: number[] = [];
  let shot: Shot = { row: 0, rival: null };
  let hud: { frame: HudFrame; atMs: number } | undefined;

  const featuredIn = (snapshot: Snapshot) => {
    if (small && !watching) return [];
    if (!isCrowded(race)) return undefined;
    const leader = snapshot.racers.findIndex(({ place }) => place === 1);
    return watching ? [leader, ...nearest(snapshot, shot.row)] : [leader];
  };
  const createCamera = (): Camera => {
    if (cameraTarget === "table") return wholeTableCamera(scenery.bounds);
    if (fullView && keepsToView && !followsOwnCar) return sharedViewCamera(fullView);
    if (setup.chase && typeof cameraTarget === "number" && myRows.includes(cameraTarget))
      return sharingItsTurn(cameraTarget, chaseCamera(cameraTarget, scenery.road));
    const isClose = cameraTarget === "director" && !isCrowded(race);
    const zoom = small ? SMALL_PANES.zoom : isClose ? DIRECTOR_ZOOM : 1;
    return followCamera(() => shot.row, { zoom, watching });
  };

  return {
    scenery,
    options: {
      racers: race.racers,
      bodies: race.bodies,
      maskedView: keepsToView ? fullView : undefined,
      myRows: split ? viewers.rows.filter((row) => row === cameraTarget) : viewers.rows,
      tags: race.racers.map(({ name }, row) => ({
        name:
          alone && myRows.includes(row)
            ? t({ message: "You", comment: "The name tag on the player's own car" })
            : personName(name),
        keys: viewers.keys[row] ?? "",
      })),
      guide: setup.guide,
      pointsToFlashes: watching,
    },
    createCamera,
    snapshotAt: (nowMs) => source.frames.snapshotAt(nowMs, setup.leading),
    highlightsAt(snapshot, nowMs) {
      // Someone else's flash would draw a driver's eye away from their own car.
      flashing = flashes
        .update(snapshot, nowMs)
        .filter((row) => watching || viewers.rows.includes(row));
      shot = chooseShot(snapshot, flashing);
      // On the grid the director is only framing the field, and a large tag would hide cars.
      const framing = cameraTarget === "director" && snapshot.phase === "countdown";
      return {
        flashing,
        featured: featuredIn(snapshot),
        followed: picksOutFollowed && !framing ? shot.row : undefined,
      };
    },
    ghostsAt(snapshot) {
      const { row } = shot;
      const time = snapshot.time - lapStartTime(source.laps.peek(), row);
      const laps = snapshot.racers[row]?.finished ? [] : (source.ghosts?.peek()[row]?.laps ?? []);
      return laps.flatMap((lap) => {
        const pose = ghostPoseAt(lap, time);
        return pose ? [{ ...pose, ...ghostLook(lap), art: race.racers[row]?.art ?? "" }] : [];
      });
    },
    onDrawn(snapshot, carPositions, nowMs) {
      const shown = hud?.frame;
      const changed = snapshot.phase !== shown?.snapshot.phase || shot.row !== shown.row;
      const due = changed || nowMs - (hud?.atMs ?? 0) >= HUD_INTERVAL_MS;
      if (!due && !snapshot.events.length) return;
      const moving = snapshot.tick !== shown?.snapshot.tick;
      if (due) {
        const isLongList = watching && isCrowded(race);
        const standings =
          isLongList && !changed && moving && isRecent(shown.standings, snapshot)
            ? shown.standings
            : snapshot;
        hud = { frame: { snapshot, standings, carPositions, flashing, ...shot }, atMs: nowMs };
        setup.showInHud(hud.frame);
      }
      const lapsDone = source.laps.peek()?.racers[shot.row]?.lap_times.length ?? 0;
      const closing = (snapshot.view?.half_w ?? 1) < 0.5 * (fullView?.half_w ?? 0);
      const climax = closing || (race.laps > 1 && lapsDone === race.laps - 1);
      if (moving) sound?.update(snapshot, shot.row, climax);
    },
  };
}

/** In a duel the shared view is the race, so only a chosen car or the whole table leaves it. */
function leavesSharedView({ race, cameraTarget, ignoreSharedView }: PaneSetup): boolean {
  if (cameraTarget === "table") return true;
  return ignoreSharedView && (typeof cameraTarget === "number" || !modeOf(race).shared_view);
}

function shotChooser(setup: PaneSetup, keepsToView: boolean) {
  const { source, scenery, race, cameraTarget } = setup;
  const [director, leader, turns] = [new Director(), new LeaderFollower(), new TurnFollower()];
  const stretch = modeOf(race).laps ? new FinalStretch(scenery.road, race.laps) : null;
  return (snapshot: Snapshot, flashing: number[]): Shot => {
    const { view, racers } = snapshot;
    // A car that is out of a duel's round is not drawn, so there is nothing of it to follow.
    if (typeof cameraTarget === "number" && (keepsToView || !racers[cameraTarget]?.out))
      return { row: cameraTarget, rival: null };
    if (keepsToView || snapshot.duel)
      return { row: view?.followed ?? leaderRow(snapshot), rival: null };
    if (cameraTarget !== "director") return leader.shot(snapshot);
    const isFinishing = (row: number) =>
      Boolean(stretch?.isFinishing(snapshot, source.laps.peek(), row));
    if (modeOf(race).against_clock) return turns.shot(snapshot, isFinishing);
    return director.shot(snapshot, {
      flashing,
      moments: source.moments.peek(),
      through: setup.goingThrough(snapshot),
      isFinishing,
    });
  };
}

function isRecent(earlier: Snapshot, now: Snapshot): boolean {
  return earlier.tick <= now.tick && now.tick - earlier.tick < LONG_LIST_TICKS;
}

/** The grid rows of that car, and of those just ahead of and behind it in the order. */
function nearest({ racers }: Snapshot, row: number): number[] {
  const place = racers[row]?.place ?? 0;
  return racers.flatMap((racer, other) => (Math.abs(racer.place - place) <= 2 ? [other] : []));
}
