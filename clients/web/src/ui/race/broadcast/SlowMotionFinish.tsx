import { t } from "@lingui/core/macro";
import type { Signal } from "@preact/signals";
import { useEffect, useMemo, useState } from "preact/hooks";
import { closeUpCamera } from "../../../draw/cameras";
import type { Scenery } from "../../../draw/table/scenery";
import { type Moment, type RaceInfo, TICKS_PER_SECOND } from "../../../net/protocol";
import type { Snapshot } from "../../../net/wireFormat";
import { FinishClip } from "../../../playback/finishClip";
import type { RaceSource } from "../../../playback/raceSource";
import { photoFinishIn } from "../../../playback/slowMotion";
import { prefersReducedMotion } from "../../../reducedMotion";
import { personName } from "../../../serverText/names";
import type { HudFrame } from "../hud/hudFrame";
import { MomentWording, momentTitle } from "../momentWording";
import { RaceCanvas, type RaceScene } from "../RaceCanvas";

/** The finish is first seen live. A room's snapshots go on for longer than this after its end. */
const DELAY_TICKS = 0.6 * TICKS_PER_SECOND;

interface Props {
  source: RaceSource;
  race: RaceInfo;
  scenery: Scenery;
  frame: Signal<HudFrame | null>;
  mayShow(finish: Moment, now: Snapshot): boolean;
  onPlaying?(playing: boolean): void;
}

/** Covers a live race's pane with its photo finish, once, from the snapshots that were kept. */
export function SlowMotionFinish({ source, race, scenery, frame, mayShow, onPlaying }: Props) {
  const [clip, setClip] = useState<FinishClip | null>(null);
  // Panes come and go as phones leave a TV, and a new one must not show it again over the results.
  const isOldNews = useMemo(() => Boolean(photoFinishIn(source.moments.peek())), []);
  const finish = isOldNews ? undefined : photoFinishIn(source.moments.value);
  const now = finish && frame.value?.snapshot;
  const due = finish && now && now.tick >= finish.tick + DELAY_TICKS && mayShow(finish, now);
  useEffect(() => {
    const found = due ? FinishClip.from(finish, source.frames.kept ?? []) : null;
    if (!found) return;
    const end = () => {
      setClip(null);
      onPlaying?.(false);
    };
    setClip(found);
    onPlaying?.(true);
    const timer = setTimeout(end, found.lengthMs);
    return () => {
      clearTimeout(timer);
      end();
    };
  }, [Boolean(due)]);
  return clip && <PlayingClip clip={clip} race={race} scenery={scenery} />;
}

function PlayingClip({
  clip,
  race,
  scenery,
}: { clip: FinishClip } & Pick<Props, "race" | "scenery">) {
  const { moment } = clip;
  const still = prefersReducedMotion();
  const scene = useMemo((): RaceScene => {
    const startMs = still ? -Infinity : performance.now();
    const tags = race.racers.map(({ name }) => ({ name: personName(name), keys: "" }));
    return {
      scenery,
      options: { racers: race.racers, bodies: race.bodies, myRows: moment.racers, tags },
      createCamera: () => closeUpCamera(moment.racers),
      snapshotAt: (nowMs) => clip.snapshotAt(Math.max(nowMs - startMs, 0)),
      highlightsAt: () => ({ flashing: [], featured: [] }),
    };
  }, [clip]);
  return (
    <section class="slow-motion" aria-label={momentTitle(moment)}>
      <RaceCanvas scene={scene} />
      <p class="slow-motion-title">
        <b>{momentTitle(moment)}</b>{" "}
        {still
          ? t({
              message: "On the line",
              comment: "Over a still picture of cars on the finish line",
            })
          : t`Slow motion`}
      </p>
      <p class="slow-motion-margin">
        <MomentWording moment={moment} race={race} />
      </p>
    </section>
  );
}
