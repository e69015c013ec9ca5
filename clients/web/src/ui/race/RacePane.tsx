import { useComputed, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import {
  chaseCamera,
  followCamera,
  leaderRow,
  sharedViewCamera,
  wholeTableCamera,
} from "../../draw/cameras";
import type { ViewSize } from "../../draw/overlays";
import type { Scenery } from "../../draw/table/scenery";
import { isCrowded } from "../../fieldSize";
import { sharingItsTurn } from "../../input/screenTurn";
import type { RaceInfo } from "../../net/protocol";
import type { Snapshot } from "../../net/wireFormat";
import { Director, type Shot } from "../../playback/director";
import { Flashes } from "../../playback/flashes";
import { ghostPoseAt } from "../../playback/poseCurve";
import { lapStartTime, type RaceSource } from "../../playback/raceSource";
import { chaseCameraEnabled, guideEnabled } from "../../settings";
import { RaceSound } from "../../sound/raceSound";
import { useElementSize } from "../useElementSize";
import { useGuide } from "../useServerData";
import { Hud, type HudFrame } from "./hud/Hud";
import type { CameraTarget, Viewers } from "./paneLayout";
import { RaceCanvas, type RaceScene } from "./RaceCanvas";

const HUD_INTERVAL_MS = 90;
/** Among this many panes or more, each shows less of the table, or the cars would be specks. */
const SMALL_PANES = { count: 3, zoom: 1.35 };

const PANE_CLASSES: Partial<Record<CameraTarget, string>> = {
  table: "whole-table",
  director: "director",
};
const NO_VIEWERS: Viewers = { rows: [], keys: [], itemButtons: [], touch: false };

interface Props {
  source: RaceSource;
  scenery: Scenery | null;
  race: RaceInfo;
  cameraTarget: CameraTarget;
  viewers?: Viewers;
  /** Whether it says whose car it follows. */
  named?: boolean;
  leading: boolean;
  /** Of a split screen's panes, only one makes sound. */
  audible: boolean;
  /** Whether a chosen car is followed even in a race that had one view for all. */
  ignoreSharedView?: boolean;
  /** Whether it is the pane that a split screen's drivers leave empty. */
  spare?: boolean;
  /** In a heat, the grid rows that would go through to the next round as a snapshot stands. */
  goingThrough?(snapshot: Snapshot): number[];
  /** Told the grid row that the camera is on, at first and whenever that changes. */
  onFollowed?(row: number): void;
  /** Shown beside the map. */
  children?: ComponentChildren;
}

/** One camera's picture of the race, with its HUD and sound. A split screen has several. */
export function RacePane({
  source,
  scenery,
  race,
  cameraTarget,
  viewers = NO_VIEWERS,
  named = false,
  leading,
  audible,
  ignoreSharedView,
  spare = false,
  goingThrough,
  onFollowed,
  children,
}: Props) {
  const element = useRef<HTMLDivElement>(null);
  const size = useElementSize(element);
  const hudFrame = useSignal<HudFrame | null>(null);
  const myRows = source.myRows.value;
  const drivenRow =
    typeof cameraTarget === "number" && myRows.includes(cameraTarget) ? cameraTarget : myRows[0];
  const [car, tyres] = [
    race.racers[drivenRow ?? -1]?.car,
    race.setup.tyres as string[] | undefined,
  ];
  const guide = useGuide(race, guideEnabled.value ? car : undefined, tyres?.[drivenRow ?? -1]);
  const chase = chaseCameraEnabled.value;
  const sound = useMemo(() => new RaceSound(), []);
  useEffect(() => () => sound.stop(), [sound]);

  const followedRow = useComputed(() => hudFrame.value?.row).value;
  useEffect(() => {
    if (followedRow !== undefined) onFollowed?.(followedRow);
  }, [followedRow]);

  const scene = useMemo((): RaceScene | null => {
    if (!scenery) return null;
    const [director, flashes] = [new Director(), new Flashes()];
    let flashing: number[] = [];
    let shot: Shot = { row: 0, chasing: null };
    const shotOf = (snapshot: Snapshot): Shot => {
      const { view, racers } = snapshot;
      // A car that is out of a duel's round is not drawn, so there is nothing of it to follow.
      if (typeof cameraTarget === "number" && !(ignoreSharedView && racers[cameraTarget]?.out))
        return { row: cameraTarget, chasing: null };
      if (cameraTarget === "director" && !view) return director.shot(snapshot, flashing);
      return { row: view?.followed ?? leaderRow(snapshot), chasing: null };
    };
    const alone = viewers.rows.length === 1 && myRows.length === 1;
    const tags = race.racers.map(({ name }, row) => ({
      name: alone && myRows.includes(row) ? "You" : name,
      keys: viewers.keys[row] ?? "",
    }));
    const split = viewers.rows.length > 1 && !race.setup.view && cameraTarget !== "table";
    const highlighted = split ? viewers.rows.filter((row) => row === cameraTarget) : viewers.rows;
    const small = split && viewers.rows.length >= SMALL_PANES.count;
    const zoom = small ? SMALL_PANES.zoom : 1;
    const fullView = (race.setup.view as (ViewSize & { widest?: number }) | null) ?? undefined;
    // A view that widens would shrink the car of a driver who has a screen to themselves.
    const followsOwnCar = alone && (fullView?.widest ?? 1) > 1;
    const watching = typeof cameraTarget !== "number" || !viewers.rows.includes(cameraTarget);
    const picksOutFollowed = watching && isCrowded(race) && cameraTarget !== "table";
    const featuredIn = (snapshot: Snapshot) => {
      if (small && !watching) return [];
      if (!isCrowded(race)) return undefined;
      const leader = snapshot.racers.findIndex(({ place }) => place === 1);
      return watching ? [leader, ...nearest(snapshot, shot.row)] : [leader];
    };
    let hudUpdatedAtMs = 0;
    return {
      scenery,
      options: {
        racers: race.racers,
        bodies: race.bodies,
        fullView,
        myRows: highlighted,
        tags,
        guide,
        pointsToFlashes: watching,
      },
      createCamera({ view }) {
        if (cameraTarget === "table") return wholeTableCamera(scenery.bounds);
        if (view && !((ignoreSharedView || followsOwnCar) && typeof cameraTarget === "number"))
          return sharedViewCamera(fullView ?? view);
        const mine = typeof cameraTarget === "number" && myRows.includes(cameraTarget);
        return chase && mine
          ? sharingItsTurn(cameraTarget, chaseCamera(cameraTarget, scenery.road))
          : followCamera(() => shot.row, zoom);
      },
      snapshotAt: (nowMs) => source.frames.snapshotAt(nowMs, leading),
      highlightsAt(snapshot, nowMs) {
        // Someone else's flash would draw a driver's eye away from their own car.
        flashing = flashes
          .update(snapshot, nowMs)
          .filter((row) => watching || viewers.rows.includes(row));
        shot = shotOf(snapshot);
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
          return pose ? [{ ...pose, kind: lap.kind, art: race.racers[row]?.art ?? "" }] : [];
        });
      },
      onDrawn(snapshot, carPositions, nowMs) {
        const shown = hudFrame.peek()?.snapshot;
        const due = nowMs - hudUpdatedAtMs >= HUD_INTERVAL_MS || snapshot.phase !== shown?.phase;
        if (!due && !snapshot.events.length) return;
        const moving = snapshot.tick !== shown?.tick;
        if (due) {
          hudUpdatedAtMs = nowMs;
          hudFrame.value = { snapshot, carPositions, flashing, ...shot };
        }
        const { row } = shot;
        const lapsDone = source.laps.peek()?.racers[row]?.lap_times.length ?? 0;
        const closing = (snapshot.view?.half_w ?? 1) < 0.5 * (fullView?.half_w ?? 0);
        const climax = closing || (race.laps > 1 && lapsDone === race.laps - 1);
        if (audible && moving) sound.update(snapshot, row, climax);
      },
    };
  }, [
    scenery,
    race,
    myRows.join(),
    viewers,
    source,
    hudFrame,
    sound,
    cameraTarget,
    leading,
    audible,
    guide,
    chase,
    ignoreSharedView,
  ]);

  return (
    <div ref={element} class={`pane ${PANE_CLASSES[cameraTarget] ?? ""}`}>
      {scene && <RaceCanvas scene={scene} />}
      {scene && (
        <Hud
          source={source}
          race={race}
          roads={scene.scenery.roads}
          frame={hudFrame}
          viewers={viewers}
          named={named}
          spare={spare}
          goingThrough={goingThrough}
          size={size}
        >
          {children}
        </Hud>
      )}
    </div>
  );
}

/** The grid rows of that car, and of those just ahead of and behind it in the order. */
function nearest({ racers }: Snapshot, row: number): number[] {
  const place = racers[row]?.place ?? 0;
  return racers.flatMap((racer, other) => (Math.abs(racer.place - place) <= 2 ? [other] : []));
}
