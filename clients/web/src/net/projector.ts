import { computed, signal } from "@preact/signals";
import { clamp } from "../maths";
import type { Broadcast } from "./broadcast";
import * as wire from "./protocol";
import { poseAt } from "./tape";
import type { RaceEvent, Racer, Snapshot } from "./wire";

const TICKS = wire.TICKS_PER_SECOND;
const FRAMES_PER_SECOND = TICKS / wire.TAPE_TICKS_PER_FRAME;
const LONGEST_STEP_MS = 250;
/** A tape has no engine speed, so the sound follows the car's own. */
const USUAL_TOP_SPEED = 560;
const NO_RATES = { turn: 0, grip: 0, handbrake_grip: 0, push: 0, brake: 0, drag: 0 };

/** Plays a replay's tape. */
export class Projector implements Broadcast {
  readonly playing = signal(true);
  readonly speed = signal(1);
  readonly tick = signal(0);
  readonly myRows = signal([]);
  readonly feed = { at: (nowMs: number) => this.advance(nowMs) };
  readonly laps = computed(() => this.lapsBy(this.lapsDone.value));
  readonly round = computed(
    () => this.film.rounds.findLast(([tick]) => tick <= this.tick.value)?.[1] ?? null,
  );
  /** As text, so that the laps are worked out again only when it changes. */
  private readonly lapsDone = computed(() =>
    this.film.events
      .flatMap(([tick, kind, row]) => (kind === "lap" && tick <= this.tick.value ? [row] : []))
      .join(""),
  );
  private drawnAtMs = Infinity;

  constructor(readonly film: wire.Screening) {}

  get length(): number {
    return this.film.race.tick;
  }

  seek(tick: number): void {
    this.tick.value = clamp(tick, 0, this.length);
  }

  /** To where the race's own clock shows that time. */
  seekTime(seconds: number): void {
    const frame = this.film.clocks.racing.findIndex((ticks) => ticks >= seconds * TICKS);
    this.seek(frame * wire.TAPE_TICKS_PER_FRAME);
  }

  toggle(): void {
    if (!this.playing.value && this.tick.value >= this.length) this.seek(0);
    this.playing.value = !this.playing.value;
  }

  private advance(nowMs: number): Snapshot {
    const [before, elapsed] = [this.tick.peek(), clamp(nowMs - this.drawnAtMs, 0, LONGEST_STEP_MS)];
    this.drawnAtMs = nowMs;
    if (this.playing.peek()) this.seek(before + (elapsed / 1000) * TICKS * this.speed.peek());
    const tick = this.tick.peek();
    if (tick >= this.length) this.playing.value = false;
    const events = this.film.events
      .filter(([at]) => at > before && at <= tick)
      .map(([, kind, racer, strength]) => ({ kind, racer, strength }) as RaceEvent);
    return { ...this.momentAt(tick), events };
  }

  private momentAt(tick: number): Snapshot {
    const { clocks, view, round_limit, tapes } = this.film;
    const frame = tick / wire.TAPE_TICKS_PER_FRAME;
    const read = (column: number[]) => valueAt(column, frame);
    const centre = { x: clocks.view_x, y: clocks.view_y, heading: clocks.followed };
    const { x, y } = poseAt(centre, frame, FRAMES_PER_SECOND);
    return {
      tick,
      phase: read(clocks.countdown) > 0 ? "countdown" : "racing",
      countdown: read(clocks.countdown) / TICKS,
      time: read(clocks.racing) / TICKS,
      racers: tapes.map((tape) => racerAt(tape, frame)),
      events: [],
      view: view && { x, y, half_w: view[0], half_h: view[1], followed: read(clocks.followed) },
      duel: round_limit ? { timer: round_limit - read(clocks.round) / TICKS, pause: 0 } : null,
    };
  }

  private lapsBy(done: string): wire.Laps | null {
    if (this.film.round_limit) return null;
    const racers = this.film.laps.map((whole, row) => {
      const lap_times = whole.lap_times.slice(0, done.split(String(row)).length - 1);
      const home = lap_times.length === whole.lap_times.length;
      return { ...whole, lap_times, finish_time: home ? whole.finish_time : null };
    });
    return { type: "laps", racers, lap_record: null, closes_at: null };
  }
}

function valueAt(column: number[], frame: number): number {
  return column[Math.min(Math.floor(frame), column.length - 1)] as number;
}

function racerAt(tape: wire.CarTape, frame: number): Racer {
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
    ...{ astray: false, wrong_way: false, auto: false, near_edge: false },
    ...{ seat: null, gate: 0, rates: NO_RATES, advice: null, damage: 0, tyres: null },
    drive: { throttle: Number(throttle), brake: Number(brake), steer, handbrake: false },
    place: read(tape.place),
    placings: read(tape.placings),
    height: read(tape.height),
    falling: read(tape.falling) / wire.TAPE_SHARE_STEPS,
    surface: read(tape.surface) < 0 ? null : read(tape.surface),
  };
}
