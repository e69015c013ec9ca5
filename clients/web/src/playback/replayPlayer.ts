import { computed, signal } from "@preact/signals";
import { lastWhere } from "../arrays";
import { clamp } from "../maths";
import * as wire from "../net/protocol";
import { effectsOf, gapOf, type RaceEvent, type Racer, type Snapshot } from "../net/wireFormat";
import { BodyTape } from "./bodyTape";
import { poseAt } from "./poseCurve";
import type { RaceSource } from "./raceSource";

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
  readonly laps = computed(() => this.lapsAfter(this.lapEndRows.value));
  readonly round = computed(
    () => lastWhere(this.data.rounds, ([tick]) => tick <= this.tick.value)?.[1] ?? null,
  );
  /**
   * The grid row of each lap ended so far, with commas. It is a string so that it compares by
   * value, and `laps` is not recomputed on every frame.
   */
  private readonly lapEndRows = computed(() =>
    this.data.events
      .flatMap(([tick, kind, row]) => (kind === "lap" && tick <= this.tick.value ? [row] : []))
      .join(),
  );
  private drawnAtMs = Infinity;
  private readonly bodyTape: BodyTape;

  constructor(readonly data: wire.Screening) {
    this.bodyTape = new BodyTape(data.race.bodies, data.body_changes);
  }

  get lengthTicks(): number {
    return this.data.race.tick;
  }

  seek(tick: number): void {
    this.tick.value = clamp(tick, 0, this.lengthTicks);
  }

  /** Seeks to a time on the race clock, which does not count the countdown. */
  seekTime(seconds: number): void {
    const frame = this.data.clocks.racing.findIndex((ticks) => ticks >= seconds * TICKS);
    this.seek(frame * wire.TAPE_TICKS_PER_FRAME);
  }

  togglePlaying(): void {
    if (!this.playing.value && this.tick.value >= this.lengthTicks) this.seek(0);
    this.playing.value = !this.playing.value;
  }

  private advance(nowMs: number): Snapshot {
    const [previousTick, elapsedMs] = [
      this.tick.peek(),
      clamp(nowMs - this.drawnAtMs, 0, MAX_STEP_MS),
    ];
    this.drawnAtMs = nowMs;
    if (this.playing.peek())
      this.seek(previousTick + (elapsedMs / 1000) * TICKS * this.speed.peek());
    const tick = this.tick.peek();
    if (tick >= this.lengthTicks) this.playing.value = false;
    const events = this.data.events
      .filter(([eventTick]) => eventTick > previousTick && eventTick <= tick)
      .map(([, kind, racer, strength]) => ({ kind, racer, strength }) as RaceEvent);
    return { ...this.snapshotAtTick(tick), events };
  }

  private snapshotAtTick(tick: number): Snapshot {
    const { clocks, view, round_limit, tapes } = this.data;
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
      time: read(clocks.racing) / TICKS,
      racers: tapes.map((tape) => racerAt(tape, frame)),
      events: [],
      bodies: this.bodyTape.bodiesAt(frame),
      view: view && { x, y, half_w, half_h, followed: read(clocks.followed) },
      duel: round_limit ? { timer: round_limit - read(clocks.round) / TICKS, pause: 0 } : null,
    };
  }

  private lapsAfter(lapEndRows: string): wire.Laps | null {
    if (this.data.round_limit) return null;
    const ended = lapEndRows.split(",");
    const racers = this.data.laps.map((allLaps, row) => {
      const lap_times = allLaps.lap_times.slice(
        0,
        ended.filter((each) => each === `${row}`).length,
      );
      const finished = lap_times.length === allLaps.lap_times.length;
      return {
        ...allLaps,
        lap_times,
        finish_time: finished ? allLaps.finish_time : null,
        penalty: finished ? allLaps.penalty : 0,
      };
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
    ...effectsOf(
      read(tape.flags) >> wire.TAPE_ITEM_SHIFT,
      read(tape.flags) >> wire.TAPE_LOOKS_SHIFT,
    ),
    ...{ astray: false, wrong_way: false, auto: false, near_edge: false },
    ...{ seat: null, gate: 0, rates: NO_RATES, advice: null, damage: 0, tyres: null },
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
