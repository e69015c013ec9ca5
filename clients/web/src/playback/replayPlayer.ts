import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { countUpTo, last, sorted } from "../arrays";
import { clamp } from "../maths";
import * as wire from "../net/protocol";
import { effectsOf, gapOf, type RaceEvent, type Racer, type Snapshot } from "../net/wireFormat";
import { BodyTape } from "./bodyTape";
import { type Passage, slowMotionOf } from "./passages";
import { poseAt } from "./poseCurve";
import type { RaceSource } from "./raceSource";
import { SLOW_MOTION } from "./slowMotion";

const TICKS = wire.TICKS_PER_SECOND;
const FRAMES_PER_SECOND = TICKS / wire.TAPE_TICKS_PER_FRAME;
const MAX_STEP_MS = 250;
/** A replay records no engine speed, so the engine's sound follows the car's speed. */
const USUAL_TOP_SPEED = 560;
const NO_RATES = { turn: 0, grip: 0, handbrake_grip: 0, push: 0, brake: 0, drag: 0 };

/** Plays, pauses and seeks a replay, turning its recorded poses into snapshots. */
export class ReplayPlayer implements RaceSource {
  readonly playing = signal(true);
  readonly speed = signal(1);
  readonly tick = signal(0);
  readonly myRows = signal([]);
  readonly frames = { snapshotAt: (nowMs: number) => this.advance(nowMs) };
  /** Every moment of the race, oldest first. */
  readonly allMoments: wire.Moment[];
  readonly moments: ReadonlySignal<wire.Moment[]>;
  readonly laps: ReadonlySignal<wire.Laps | null>;
  readonly round: ReadonlySignal<wire.Round | null>;
  /** Whether a photo finish is slowed down in ordinary play, as it always is in a passage. */
  slowsPhotoFinish = false;
  private passage: Passage | undefined;
  private drawnAtMs = Infinity;
  private readonly slowMotion: Passage | undefined;
  private readonly bodyTape: BodyTape;

  constructor(readonly data: wire.Screening) {
    this.bodyTape = new BodyTape(data.race.bodies, data.body_changes);
    this.slowMotion = slowMotionOf(data);
    this.allMoments = sorted(data.moments, (a, b) => a.tick - b.tick);
    this.moments = this.reached(this.allMoments, ({ tick }) => tick);
    const lapEnds = data.events.filter(([, kind]) => kind === "lap");
    const [ended, penalties, rounds] = [
      this.reached(lapEnds, ([tick]) => tick),
      this.reached(data.penalties, ([tick]) => tick),
      this.reached(data.rounds, ([tick]) => tick),
    ];
    this.laps = computed(() =>
      data.round_limit ? null : lapsSoFar(data, ended.value, penalties.value),
    );
    this.round = computed(() => last(rounds.value)?.[1] ?? null);
  }

  get lengthTicks(): number {
    return this.data.race.tick;
  }

  seek(tick: number): void {
    this.passage = undefined;
    this.tick.value = clamp(tick, 0, this.lengthTicks);
  }

  /** The time on the race clock, which does not count the countdown. People are shown no other. */
  secondsAt(tick: number): number {
    return valueAt(this.data.clocks.racing, tick / wire.TAPE_TICKS_PER_FRAME) / TICKS;
  }

  /** Seeks to a time on the race clock or, if the race was shorter, to its end. */
  seekTime(seconds: number): void {
    const frame = this.data.clocks.racing.findIndex((ticks) => ticks >= seconds * TICKS);
    this.seek(frame < 0 ? Infinity : frame * wire.TAPE_TICKS_PER_FRAME);
  }

  togglePlaying(): void {
    if (!this.playing.value && this.tick.value >= this.lengthTicks) this.seek(0);
    this.setPlaying(!this.playing.value);
  }

  /** No time passes for the replay between this and the next frame, however late that is. */
  setPlaying(playing: boolean): void {
    this.drawnAtMs = Infinity;
    this.playing.value = playing;
  }

  /** Plays it at the race's own speed, and pauses at its end. */
  playPassage(passage: Passage): void {
    this.seek(passage.fromTick);
    this.passage = passage;
    this.setPlaying(true);
  }

  /** Of items in race order, those up to the current tick. It changes only when one is passed. */
  private reached<T>(items: T[], tickOf: (item: T) => number): ReadonlySignal<T[]> {
    const count = computed(() => countUpTo(items, tickOf, this.tick.value));
    return computed(() => items.slice(0, count.value));
  }

  private speedAt(tick: number): number {
    const { passage, slowMotion: slow } = this;
    const speed = passage ? 1 : this.speed.peek();
    const isSlowed = slow && slow.fromTick <= tick && tick < slow.toTick;
    return isSlowed && (passage || this.slowsPhotoFinish) ? SLOW_MOTION.speed : speed;
  }

  private advance(nowMs: number): Snapshot {
    const previousTick = this.tick.peek();
    const elapsedMs = this.playing.peek() ? clamp(nowMs - this.drawnAtMs, 0, MAX_STEP_MS) : 0;
    const lastTick = this.passage?.toTick ?? this.lengthTicks;
    const step = (elapsedMs / 1000) * TICKS * this.speedAt(previousTick);
    const tick = Math.min(previousTick + step, lastTick);
    this.drawnAtMs = nowMs;
    this.tick.value = tick;
    if (tick >= lastTick) this.playing.value = false;
    const eventsUpTo = (end: number) => countUpTo(this.data.events, ([at]) => at, end);
    const events = this.data.events
      .slice(eventsUpTo(previousTick), eventsUpTo(tick))
      .map(([, kind, racer, strength]) => ({ kind, racer, strength }) as RaceEvent);
    return { ...this.snapshotAtTick(tick), events };
  }

  private snapshotAtTick(tick: number): Snapshot {
    const { clocks, view, round_limit, tapes, race, forfeits } = this.data;
    const frame = tick / wire.TAPE_TICKS_PER_FRAME;
    const read = (column: number[]) => valueAt(column, frame);
    const centre = { x: clocks.view_x, y: clocks.view_y, heading: clocks.followed };
    const { x, y } = poseAt(centre, frame, FRAMES_PER_SECOND);
    const share = clocks.view_share.length ? read(clocks.view_share) : 1;
    const [half_w = 0, half_h = 0] = view?.map((half) => half * share) ?? [];
    return {
      tick,
      phase: read(clocks.countdown) > 0 ? "countdown" : "racing",
      countdown: read(clocks.countdown) / TICKS,
      time: this.secondsAt(tick),
      racers: tapes.map((tape, row) => ({
        ...racerAt(tape, frame, race.racers[row]?.seat ?? null),
        forfeited: forfeits.some(([at, racer]) => racer === row && at <= tick),
      })),
      events: [],
      bodies: this.bodyTape.bodiesAt(frame),
      view: view && { x, y, half_w, half_h, followed: read(clocks.followed) },
      duel: round_limit ? { timer: round_limit - read(clocks.round) / TICKS, pause: 0 } : null,
    };
  }
}

function lapsSoFar(
  { laps }: wire.Screening,
  lapEnds: wire.Screening["events"],
  penalties: wire.Screening["penalties"],
): wire.Laps {
  const racers = laps.map((all, row) => {
    const done = lapEnds.filter(([, , racer]) => racer === row).length;
    return {
      ...all,
      lap_times: all.lap_times.slice(0, done),
      finish_time: done >= all.lap_times.length ? all.finish_time : null,
      penalty: penalties.reduce(
        (sum, [, racer, seconds]) => sum + (racer === row ? seconds : 0),
        0,
      ),
    };
  });
  return { type: "laps", racers, lap_record: null, closes_at: null, by_best_lap: [] };
}

function valueAt(column: number[], frame: number): number {
  return column[Math.min(Math.floor(frame), column.length - 1)] as number;
}

function racerAt(tape: wire.CarTape, frame: number, seat: number | null): Racer {
  const read = (column: number[]) => valueAt(column, frame);
  const bits = wire.TAPE_FLAGS.map((name, bit) => [name, Boolean((read(tape.flags) >> bit) & 1)]);
  const { brake, throttle, ...flags } = Object.fromEntries(bits) as Record<
    (typeof wire.TAPE_FLAGS)[number],
    boolean
  >;
  const steer = read(tape.steer) / wire.TAPE_LOCK_STEPS;
  const pose = poseAt(tape, frame, FRAMES_PER_SECOND);
  return {
    ...pose,
    revs: Math.min(Math.hypot(pose.vx, pose.vy) / USUAL_TOP_SPEED, 1),
    ...flags,
    ...effectsOf(
      read(tape.flags) >> wire.TAPE_ITEM_SHIFT,
      read(tape.flags) >> wire.TAPE_LOOKS_SHIFT,
    ),
    ...{ astray: false, wrong_way: false, auto: false, near_edge: false },
    ...{ seat, gate: 0, rates: NO_RATES, advice: null, damage: 0, tyres: null },
    contact_radius: 0,
    drive: { throttle: Number(throttle), brake: Number(brake), steer, handbrake: false },
    place: read(tape.place),
    gap: gapOf(read(tape.gap)),
    laps_down: read(tape.laps_down),
    placings: read(tape.placings),
    height: read(tape.height),
    falling: read(tape.falling) / wire.TAPE_SHARE_STEPS,
    surface: read(tape.surface) < 0 ? null : read(tape.surface),
  };
}
