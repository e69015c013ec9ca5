import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Camera, followCamera } from "../../draw/cameras";
import { modeOf } from "../../modes";
import type { RaceInfo } from "../../net/protocol";
import { planReel, playingSeconds, type ReelShot } from "../../playback/passages";
import { ReplayPlayer } from "../../playback/replayPlayer";
import { personName } from "../../serverText/names";
import { RaceSound } from "../../sound/raceSound";
import { MomentWording, momentTitle } from "../race/momentWording";
import { RaceCanvas, type RaceScene } from "../race/RaceCanvas";
import { CarBadge } from "../widgets/CarBadge";
import { Icon } from "../widgets/Icon";
import type { LoadedReplay } from "./useLoadedReplay";

/** Closer than a driver's view, as nobody needs to see the road ahead. */
const ZOOM = 1.35;
/** In CSS pixels to a unit. In a small window the cars would otherwise be specks. */
const LEAST_SCALE = 0.6;

interface Props extends LoadedReplay {
  /** The most that it may last, but for the finish. */
  seconds?: number;
  onEnd(): void;
}

/** Plays a race's highlights once, each with its caption. It fills its positioned parent. */
export function Reel({ screening, scenery, seconds, onEnd }: Props) {
  const { race } = screening;
  const player = useMemo(() => new ReplayPlayer(screening), [screening]);
  const shots = useMemo(() => planReel(screening, seconds), [screening]);
  const sound = useMemo(() => new RaceSound(), []);
  const [index, setIndex] = useState(0);
  const progress = useRef<HTMLElement>(null);
  const shot = shots[index];
  useEffect(() => () => sound.stop(), [sound]);
  useEffect(() => {
    if (!shot) onEnd();
  }, [shot]);

  const scene = useMemo((): RaceScene | undefined => {
    if (!shot) return undefined;
    const { row, subject } = shot;
    const featured = typeof subject === "string" ? undefined : subject.racers;
    const length = playingSeconds(shot, screening);
    player.playPassage(shot);
    return {
      scenery,
      options: {
        racers: race.racers,
        bodies: race.bodies,
        myRows: [],
        tags: race.racers.map(({ name }) => ({ name: personName(name), keys: "" })),
      },
      createCamera: () => reelCamera(row),
      // The camera is the reel's own, so the edge of a shared view would mean nothing.
      snapshotAt: (nowMs) => ({ ...player.frames.snapshotAt(nowMs), view: null }),
      highlightsAt: () => ({
        flashing: [],
        featured: featured ?? [],
        followed: subject === "start" ? undefined : row,
      }),
      onDrawn(snapshot) {
        sound.update(snapshot, row, index === shots.length - 1);
        const played = playingSeconds({ ...shot, toTick: snapshot.tick }, screening) / length;
        if (progress.current) progress.current.style.transform = `scaleX(${played})`;
        if (!player.playing.peek()) setIndex(index + 1);
      },
    };
  }, [shot, scenery]);

  if (!shot || !scene) return null;
  return (
    <section
      class="reel"
      aria-label={t({ message: "Highlights", comment: "A race's best moments, played again" })}
    >
      <div key={index} class="reel-shot">
        <RaceCanvas scene={scene} />
      </div>
      <div class="reel-top">
        <p class="reel-tag">
          {t({ message: "Highlights", comment: "A race's best moments, played again" })}
        </p>
        <div
          class="reel-progress"
          dir="ltr"
          role="img"
          aria-label={t`${{ number: index + 1 }} of ${{ total: shots.length }}`}
        >
          {shots.map(({ fromTick }, n) => (
            <span key={fromTick} class={n < index ? "played" : undefined}>
              {n === index && <i ref={progress} />}
            </span>
          ))}
        </div>
        <button type="button" class="icon" aria-label={t`Close the highlights`} onClick={onEnd}>
          <Icon path="M6 6l12 12M18 6L6 18" />
        </button>
      </div>
      <div role="status">
        <ShotCaption key={index} shot={shot} race={race} />
      </div>
    </section>
  );
}

function reelCamera(row: number): Camera {
  const camera = followCamera(() => row, { zoom: ZOOM, watching: true });
  return { ...camera, scale: (w, h) => Math.max(camera.scale(w, h), LEAST_SCALE) };
}

function ShotCaption({ shot: { subject, row }, race }: { shot: ReelShot; race: RaceInfo }) {
  const { color = "", team } = race.racers[row] ?? {};
  const name = personName(race.racers[row]?.name ?? "");
  if (subject === "start" || subject === "end")
    return (
      <p class="reel-caption">
        <b>
          {subject === "start"
            ? t({ message: "The start", comment: "Of a race" })
            : t({ message: "The end", comment: "Of a race" })}
        </b>
      </p>
    );
  // The first car home may be in the losing team, and a time trial goes by the best lap.
  const feat = modeOf(race).against_clock ? (
    <Trans>
      <bdi>{name}</bdi> ends the last lap
    </Trans>
  ) : typeof team === "number" ? (
    <Trans>
      <bdi>{name}</bdi> finishes first
    </Trans>
  ) : (
    <Trans>
      <bdi>{name}</bdi> wins
    </Trans>
  );
  return (
    <p class="reel-caption">
      <b>
        {subject === "win"
          ? t({ message: "The finish", comment: "Of a race" })
          : momentTitle(subject)}
      </b>
      <span>
        <CarBadge color={color} row={row} />{" "}
        {subject === "win" ? feat : <MomentWording moment={subject} race={race} />}
      </span>
    </p>
  );
}
