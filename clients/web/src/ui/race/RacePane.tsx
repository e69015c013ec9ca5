import { useComputed, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Scenery } from "../../draw/table/scenery";
import { language } from "../../i18n/i18n";
import { modeOf } from "../../modes";
import type { Moment, RaceInfo } from "../../net/protocol";
import type { Snapshot } from "../../net/wireFormat";
import type { RaceSource } from "../../playback/raceSource";
import { chaseCameraEnabled, guideEnabled } from "../../settings";
import { RaceSound } from "../../sound/raceSound";
import { useElementSize } from "../useElementSize";
import { useGuide } from "../useServerData";
import { SlowMotionFinish } from "./broadcast/SlowMotionFinish";
import { Hud } from "./hud/Hud";
import type { HudFrame } from "./hud/hudFrame";
import type { CameraTarget, PaneRole, Viewers } from "./paneLayout";
import { createPaneScene } from "./paneScene";
import { RaceCanvas } from "./RaceCanvas";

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
  /** Whether the camera goes its own way even in a race that has one view for all. */
  ignoreSharedView?: boolean;
  role?: PaneRole;
  /** In a heat, the grid rows that would go through to the next round as a snapshot stands. */
  goingThrough?(snapshot: Snapshot): number[];
  /** Told the grid row that the camera is on, at first and whenever that changes. */
  onFollowed?(row: number): void;
  /** Told when a live photo finish begins to play again over the pane, and when it ends. */
  onSlowMotion?(playing: boolean): void;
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
  ignoreSharedView = false,
  role = "whole",
  goingThrough,
  onFollowed,
  onSlowMotion,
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

  const latestGoingThrough = useRef(goingThrough);
  latestGoingThrough.current = goingThrough;

  const scene = useMemo(
    () =>
      scenery &&
      createPaneScene({
        ...{ source, scenery, race, cameraTarget, viewers, leading, ignoreSharedView },
        ...{ guide, chase, sound: audible ? sound : null },
        goingThrough: (snapshot) => latestGoingThrough.current?.(snapshot) ?? [],
        showInHud(frame) {
          hudFrame.value = frame;
        },
      }),
    [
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
      language.value,
    ],
  );

  // A duel's view is of all its cars, and which is in front changes too often to read.
  const onOneCar = typeof cameraTarget === "number" || !modeOf(race).shared_view;
  // It must not hide a car that someone is still driving or has asked to follow.
  const mayShowFinish = ({ racers: [winner] }: Moment, { racers }: Snapshot) => {
    if (role !== "whole") return role === "spare" || cameraTarget === winner;
    const watched = typeof cameraTarget === "number" ? [cameraTarget] : [];
    return [...watched, ...viewers.rows].every((row) => racers[row]?.finished);
  };

  return (
    <div ref={element} class={`pane ${PANE_CLASSES[cameraTarget] ?? ""}`}>
      {scene && <RaceCanvas scene={scene} />}
      {scene && (
        <Hud
          source={source}
          race={race}
          scenery={scene.scenery}
          frame={hudFrame}
          viewers={viewers}
          named={named}
          captioned={named && role !== "spare" && onOneCar}
          role={role}
          goingThrough={goingThrough}
          size={size}
        >
          {children}
        </Hud>
      )}
      {scene && !myRows.length && (
        <SlowMotionFinish
          key={race.number}
          source={source}
          race={race}
          scenery={scene.scenery}
          frame={hudFrame}
          mayShow={mayShowFinish}
          onPlaying={onSlowMotion}
        />
      )}
    </div>
  );
}
