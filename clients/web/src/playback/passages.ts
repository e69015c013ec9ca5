// Chooses stretches of a replay to show: the shots of its reel of highlights, and a clip.

import { last, lastWhere, sorted } from "../arrays";
import { clamp } from "../maths";
import { type Moment, type Screening, TICKS_PER_SECOND as TICKS } from "../net/protocol";
import { photoFinishIn, SLOW_MOTION } from "./slowMotion";

/** A stretch of a replay. */
export interface Passage {
  fromTick: number;
  toTick: number;
}

/** A passage of the reel, and the grid row that it follows. */
export interface ReelShot extends Passage {
  row: number;
  /** "end" is for a race that stopped with no winner across the line. */
  subject: Moment | "start" | "win" | "end";
}

export const REEL_SECONDS = 20;
/** Each in seconds, before and after the tick that matters. */
const START = { before: 1, after: 3.5 };
const FINISH = { before: 2.5, after: 1.5 };
const CLIP = { before: 4, after: 3 };
/** With time to spare, a shot begins up to this much sooner. */
const MOST_EXTRA_SECONDS = 3;

function around(tick: number, { before, after }: typeof CLIP, { race }: Screening): Passage {
  return {
    fromTick: Math.max(tick - before * TICKS, 0),
    toTick: Math.min(tick + after * TICKS, race.tick),
  };
}

/** Where a photo finish is slowed down: from just before the winner to just after the second car. */
export function slowMotionOf(screening: Screening): Passage | undefined {
  const moment = photoFinishIn(screening.moments);
  if (!moment) return undefined;
  return {
    fromTick: moment.tick - SLOW_MOTION.beforeTicks,
    toTick: moment.tick + moment.value * TICKS + SLOW_MOTION.afterTicks,
  };
}

/** How long it takes to play, slow motion included. */
export function playingSeconds({ fromTick, toTick }: Passage, screening: Screening): number {
  const slow = slowMotionOf(screening);
  const slowed = slow ? Math.min(toTick, slow.toTick) - Math.max(fromTick, slow.fromTick) : 0;
  return (toTick - fromTick + Math.max(slowed, 0) * (1 / SLOW_MOTION.speed - 1)) / TICKS;
}

function finishShot(screening: Screening): ReelShot {
  const { places, events, race } = screening;
  const photo = photoFinishIn(screening.moments);
  if (photo) return { ...around(photo.tick, FINISH, screening), ...following(photo) };
  const champion = last(screening.rounds)?.[1].champion;
  const row = champion ?? Math.max(places.indexOf(1), 0);
  const [tick] =
    lastWhere(
      events,
      ([, kind, racer]) => kind === "match" || (kind === "finish" && racer === row),
    ) ?? [];
  const subject = tick === undefined ? "end" : "win";
  return { ...around(tick ?? race.tick, FINISH, screening), row, subject };
}

/** The tick of the last green light by that one. A duel has a green light for each round. */
function greenBefore({ events }: Screening, tick: number): number {
  return lastWhere(events, ([at, kind]) => kind === "green" && at <= tick)?.[0] ?? 0;
}

function startShot(screening: Screening): ReelShot {
  const [green = 0] = screening.events.find(([, kind]) => kind === "green") ?? [];
  // From the second row, the front of the grid is in shot on both sides.
  const row = Math.min(2, screening.tapes.length - 1);
  return { ...around(green, START, screening), row, subject: "start" };
}

function following(moment: Moment): Pick<ReelShot, "row" | "subject"> {
  return { row: moment.racers[0] ?? 0, subject: moment };
}

/** The best of each kind come first, so that a reel is not five jumps. */
function varied(bestFirst: Moment[]): Moment[] {
  const earlierOfKind = (moment: Moment) =>
    bestFirst.slice(0, bestFirst.indexOf(moment)).filter(({ kind }) => kind === moment.kind).length;
  return sorted(bestFirst, (a, b) => earlierOfKind(a) - earlierOfKind(b));
}

/**
 * The best moments that fit in `seconds`, in race order, and then the finish, which is always shown.
 * The start fills in for moments that the race did not have. No tick is shown twice.
 */
export function planReel(screening: Screening, seconds = REEL_SECONDS): ReelShot[] {
  const finish = finishShot(screening);
  const chosen = [finish];
  let spareSeconds = seconds - playingSeconds(finish, screening);
  const moments = varied(screening.moments).map((moment) => ({
    fromTick: moment.from_tick,
    toTick: moment.to_tick,
    ...following(moment),
  }));
  for (const shot of [...moments, startShot(screening)]) {
    const length = playingSeconds(shot, screening);
    const overlaps = chosen.some((it) => shot.fromTick < it.toTick && it.fromTick < shot.toTick);
    if (length > spareSeconds || overlaps || shot.toTick > finish.fromTick) continue;
    chosen.push(shot);
    spareSeconds -= length;
  }
  const extraTicks = clamp(spareSeconds / chosen.length, 0, MOST_EXTRA_SECONDS) * TICKS;
  return sorted(chosen, (a, b) => a.fromTick - b.fromTick).map((shot, n, shots) => {
    if (shot.subject === "start") return shot;
    // A longer run-up must not be spent on cars that stand waiting for the lights.
    const green = Math.min(greenBefore(screening, shot.toTick), shot.fromTick);
    const earliest = Math.max(green, shots[n - 1]?.toTick ?? 0);
    return { ...shot, fromTick: Math.max(shot.fromTick - extraTicks, earliest) };
  });
}

/**
 * A few seconds round that tick or, if the car is in the middle of a moment of its own, round that
 * moment's peak. Of several such moments it takes the `preferred` one, or else the best.
 */
export function planClip(
  screening: Screening,
  tick: number,
  row: number,
  preferred?: Moment,
): Passage & { moment?: Moment } {
  const moment = [...(preferred ? [preferred] : []), ...screening.moments].find(
    ({ racers, from_tick, to_tick }) => racers[0] === row && from_tick <= tick && tick <= to_tick,
  );
  const latest = screening.race.tick - CLIP.after * TICKS;
  const middle = Math.max(Math.min(moment?.tick ?? tick, latest), CLIP.before * TICKS);
  return { ...around(middle, CLIP, screening), moment };
}
