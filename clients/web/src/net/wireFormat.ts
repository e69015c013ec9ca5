// Encodes drives and decodes snapshots, the two messages that are packed for size. Their bytes are
// set out in protocol/turbo_protocol/layout.py.

import { decode, encode } from "@msgpack/msgpack";
import { wrapAngle } from "../maths";
import * as wire from "./protocol";

/** Pedals from 0 to 1, and steering from -1 to 1. */
export interface Drive {
  throttle: number;
  brake: number;
  steer: number;
  handbrake: boolean;
}

export const NEUTRAL: Drive = { throttle: 0, brake: 0, steer: 0, handbrake: false };

/** How a car answers its controls at this moment, each per second. */
export interface Rates {
  turn: number;
  grip: number;
  handbrake_grip: number;
  push: number;
  brake: number;
  drag: number;
}

type Flags = Record<Exclude<(typeof wire.FLAGS)[number], "handbrake" | "advised">, boolean>;

/** What items and other cars are doing to a car. */
export type Effects = Record<(typeof wire.LOOKS)[number], boolean> & {
  item: (typeof wire.ITEMS)[number] | null;
};

export function effectsOf(item: number, looks: number): Effects {
  const entries = wire.LOOKS.map((name, bit) => [name, Boolean((looks >> bit) & 1)]);
  return { item: wire.ITEMS[item - 1] ?? null, ...Object.fromEntries(entries) };
}

export function gapOf(steps: number): number | null {
  return steps === wire.NO_GAP ? null : steps / wire.GAP_STEPS;
}

const NO_EFFECTS = effectsOf(0, 0);

/** A body that is not as it was at the start. `index` is its place in the race's `bodies`. */
export interface Body {
  index: number;
  phase: (typeof wire.BODY_PHASES)[number];
  placings: number;
  x: number;
  y: number;
  vx: number;
  vy: number;
}

export interface Racer extends Flags, Effects {
  /** Only in a replay: its bot failed, so it is out for the rest of the race. */
  forfeited?: boolean;
  x: number;
  y: number;
  heading: number;
  vx: number;
  vy: number;
  drive: Drive;
  seat: number | null;
  place: number;
  /** Seconds behind the leader. Null before the start, and in a mode that has no laps. */
  gap: number | null;
  laps_down: number;
  gate: number;
  /** How often the car has been picked up and put down. A change means it jumped there. */
  placings: number;
  rates: Rates;
  /** Of the circle that other cars cannot enter. It is 0 while they pass through it. */
  contact_radius: number;
  height: number;
  falling: number;
  /** The index of the patch it is on. */
  surface: number | null;
  /** This and `damage` run from 0 to 1. */
  revs: number;
  damage: number;
  tyres: (typeof wire.TYRES)[number];
  advice: Drive | null;
}

/** The part of the table that every screen shows, in a race with a shared view. */
export interface View {
  x: number;
  y: number;
  half_w: number;
  half_h: number;
  followed: number;
}

export interface RaceEvent {
  kind: (typeof wire.EVENTS)[number];
  racer: number | null;
  strength: number;
}

/** The race at one tick. Playback also makes these for ticks between or past those received. */
export interface Snapshot {
  tick: number;
  phase: (typeof wire.PHASES)[number];
  countdown: number;
  time: number;
  racers: Racer[];
  events: RaceEvent[];
  view: View | null;
  duel: { timer: number; pause: number } | null;
  bodies: Body[];
}

/** The drive as the integers that are sent: throttle, brake, steer and handbrake. */
export function quantiseDrive({ throttle, brake, steer, handbrake }: Drive): number[] {
  const steerSteps = Math.sign(steer) * Math.round(Math.abs(steer) * 127) || 0;
  return [Math.round(throttle * 255), Math.round(brake * 255), steerSteps, Number(handbrake)];
}

/** A drive with a `number` may be sent on several sockets, and only its first copy counts. */
export function encodeDrive(seat: number, drive: Drive, tick: number, number?: number): Uint8Array {
  return encode([wire.DRIVE, tick, seat, ...quantiseDrive(drive), ...(number ? [number] : [])]);
}

/** A message from the server, or null for an array that a later version has added. */
export function decodeMessage(bytes: ArrayBuffer | Uint8Array): wire.Notice | Snapshot | null {
  return readMessage(decode(bytes));
}

export function readMessage(value: unknown): wire.Notice | Snapshot | null {
  if (!Array.isArray(value)) return value as wire.Notice;
  if (value[0] !== wire.SNAPSHOT) return null;
  const snapshot = readSnapshot(value[1], value[2], value[3], value[4]);
  addBodies(snapshot, new ByteReader(value[5]));
  return snapshot;
}

/** Reads little-endian integers one after another. */
class ByteReader {
  private readonly data: DataView;

  constructor(
    bytes: Uint8Array,
    private offset = 0,
  ) {
    this.data = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  u8 = () => this.data.getUint8(this.advance(1));
  i8 = () => this.data.getInt8(this.advance(1));
  u16 = () => this.data.getUint16(this.advance(2), true);
  i16 = () => this.data.getInt16(this.advance(2), true);
  u32 = () => this.data.getUint32(this.advance(4), true);
  i32 = () => this.data.getInt32(this.advance(4), true);

  seek(offset: number): this {
    this.offset = offset;
    return this;
  }

  private advance(bytes: number): number {
    this.offset += bytes;
    return this.offset - bytes;
  }
}

function readSnapshot(
  tick: number,
  state: Uint8Array,
  view: Uint8Array | null,
  duel: [number, number] | null,
): Snapshot {
  const reader = new ByteReader(state);
  const [racersOffset, racers, racerSize] = [reader.u8(), reader.u8(), reader.u8()];
  const [events, eventSize] = [reader.u8(), reader.u8()];
  const eventsOffset = racersOffset + racers * racerSize;
  return {
    tick,
    phase: wire.PHASES[reader.u8()] ?? "racing",
    countdown: reader.u16() / wire.TICKS_PER_SECOND,
    time: reader.u32() / wire.TICKS_PER_SECOND,
    racers: Array.from({ length: racers }, (_, n) =>
      readRacer(reader.seek(racersOffset + n * racerSize)),
    ),
    events: Array.from({ length: events }, (_, n) =>
      readEvent(reader.seek(eventsOffset + n * eventSize)),
    ).flat(),
    view: view && readView(new ByteReader(view)),
    duel: duel && {
      timer: duel[0] / wire.TICKS_PER_SECOND,
      pause: duel[1] / wire.TICKS_PER_SECOND,
    },
    bodies: [],
  };
}

function addBodies(snapshot: Snapshot, reader: ByteReader): void {
  const [offset, racerSize, bodySize, count] = [reader.u8(), reader.u8(), reader.u8(), reader.u8()];
  for (const [row, racer] of snapshot.racers.entries()) {
    Object.assign(racer, effectsOf(reader.seek(offset + row * racerSize).u8(), reader.u8()));
    racer.contact_radius = reader.u8();
    const seat = reader.u8();
    racer.seat = seat === wire.NO_SEAT ? null : seat;
    racer.place = reader.u8();
    racer.gap = gapOf(reader.u16());
    racer.laps_down = reader.u8();
  }
  const bodiesOffset = offset + snapshot.racers.length * racerSize;
  snapshot.bodies = Array.from({ length: count }, (_, n) => ({
    index: reader.seek(bodiesOffset + n * bodySize).u8(),
    phase: wire.BODY_PHASES[reader.u8()] ?? "resting",
    placings: reader.u8(),
    x: reader.i32() / wire.POSITION_STEPS,
    y: reader.i32() / wire.POSITION_STEPS,
    vx: reader.i16() / wire.VELOCITY_STEPS,
    vy: reader.i16() / wire.VELOCITY_STEPS,
  }));
}

function readView(reader: ByteReader): View {
  const [x, y] = [reader.i32() / wire.POSITION_STEPS, reader.i32() / wire.POSITION_STEPS];
  return { x, y, half_w: reader.u16(), half_h: reader.u16(), followed: reader.u8() };
}

function readAdvice(reader: ByteReader): Drive {
  const [pedal, steer] = [reader.i8() / 127, reader.i8() / 127];
  return { throttle: Math.max(pedal, 0), brake: Math.max(-pedal, 0), steer, handbrake: false };
}

function readRacer(reader: ByteReader): Racer {
  const [x, y] = [reader.i32() / wire.POSITION_STEPS, reader.i32() / wire.POSITION_STEPS];
  const heading = wrapAngle(reader.u16() / wire.HEADING_STEPS);
  const [vx, vy] = [reader.i16() / wire.VELOCITY_STEPS, reader.i16() / wire.VELOCITY_STEPS];
  const [throttle, brake, steer] = [reader.u8() / 255, reader.u8() / 255, reader.i8() / 127];
  const bits = reader.u16();
  const { handbrake, advised, ...flags } = readFlags(bits);
  reader.u8(); // the seat and place in four bits each, which `addBodies` reads whole
  return {
    ...{ x, y, heading, vx, vy, ...flags, ...NO_EFFECTS },
    ...{ contact_radius: 0, seat: null, place: 0, gap: null, laps_down: 0 },
    drive: { throttle, brake, steer, handbrake },
    gate: reader.u8(),
    placings: reader.u8(),
    rates: {
      turn: reader.i8() / wire.TURN_STEPS,
      grip: reader.u8() / wire.FORCE_STEPS,
      handbrake_grip: reader.u8() / wire.FORCE_STEPS,
      push: reader.u8() / wire.FORCE_STEPS,
      brake: reader.u8() / wire.FORCE_STEPS,
      drag: reader.u8() / wire.DRAG_STEPS,
    },
    ...(flags.airborne
      ? { height: reader.u8(), falling: 0 }
      : { height: 0, falling: reader.u8() / 255 }),
    surface: optionalIndex(reader.u8()),
    revs: reader.u8() / 255,
    damage: ((bits >> wire.DAMAGE_SHIFT) & 3) / wire.DAMAGE_STEPS,
    tyres: wire.TYRES[bits >> wire.TYRES_SHIFT] ?? null,
    advice: advised ? readAdvice(reader) : null,
  };
}

function optionalIndex(indexPlusOne: number): number | null {
  return indexPlusOne ? indexPlusOne - 1 : null;
}

function readFlags(bits: number): Record<(typeof wire.FLAGS)[number], boolean> {
  const entries = wire.FLAGS.map((name, bit) => [name, Boolean((bits >> bit) & 1)]);
  return Object.fromEntries(entries);
}

/** One event, or none if its kind is newer than this client. */
function readEvent(reader: ByteReader): RaceEvent[] {
  const kind = wire.EVENTS[reader.u8()];
  const racer = reader.u8();
  const strength = reader.u8() / wire.STRENGTH_STEPS;
  return kind ? [{ kind, racer: racer === wire.NO_RACER ? null : racer, strength }] : [];
}
