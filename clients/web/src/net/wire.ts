// The two hot messages. Their bytes are set out in protocol/turbo_protocol/layout.py.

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

export interface Racer extends Flags {
  x: number;
  y: number;
  heading: number;
  vx: number;
  vy: number;
  drive: Drive;
  seat: number | null;
  place: number;
  gate: number;
  /** Changes whenever the car is picked up and put down. */
  placings: number;
  rates: Rates;
  height: number;
  falling: number;
  /** The index of the patch it is on. */
  surface: number | null;
  /** Both from 0 to 1. */
  revs: number;
  damage: number;
  tyres: (typeof wire.TYRES)[number];
  advice: Drive | null;
}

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

export interface Snapshot {
  tick: number;
  phase: (typeof wire.PHASES)[number];
  countdown: number;
  time: number;
  racers: Racer[];
  events: RaceEvent[];
  view: View | null;
  duel: { timer: number; pause: number } | null;
}

/** The drive in the wire's steps: throttle, brake, steer and handbrake. */
export function driveSteps({ throttle, brake, steer, handbrake }: Drive): number[] {
  const lock = Math.sign(steer) * Math.round(Math.abs(steer) * 127) || 0;
  return [Math.round(throttle * 255), Math.round(brake * 255), lock, Number(handbrake)];
}

export function encodeDrive(seat: number, drive: Drive, tick: number): Uint8Array {
  return encode([wire.DRIVE, tick, seat, ...driveSteps(drive)]);
}

/** A message from the server, or null for an array that a later version has added. */
export function decodeMessage(bytes: ArrayBuffer | Uint8Array): wire.Notice | Snapshot | null {
  return readMessage(decode(bytes));
}

export function readMessage(value: unknown): wire.Notice | Snapshot | null {
  if (!Array.isArray(value)) return value as wire.Notice;
  return value[0] === wire.SNAPSHOT ? readSnapshot(value[1], value[2], value[3], value[4]) : null;
}

class Cursor {
  private readonly data: DataView;

  constructor(
    bytes: Uint8Array,
    private at = 0,
  ) {
    this.data = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  u8 = () => this.data.getUint8(this.take(1));
  i8 = () => this.data.getInt8(this.take(1));
  u16 = () => this.data.getUint16(this.take(2), true);
  i16 = () => this.data.getInt16(this.take(2), true);
  u32 = () => this.data.getUint32(this.take(4), true);
  i32 = () => this.data.getInt32(this.take(4), true);

  seek(at: number): this {
    this.at = at;
    return this;
  }

  private take(bytes: number): number {
    this.at += bytes;
    return this.at - bytes;
  }
}

function readSnapshot(
  tick: number,
  state: Uint8Array,
  view: Uint8Array | null,
  duel: [number, number] | null,
): Snapshot {
  const read = new Cursor(state);
  const [racersAt, racers, racerSize] = [read.u8(), read.u8(), read.u8()];
  const [events, eventSize] = [read.u8(), read.u8()];
  const eventsAt = racersAt + racers * racerSize;
  return {
    tick,
    phase: wire.PHASES[read.u8()] ?? "racing",
    countdown: read.u16() / wire.TICKS_PER_SECOND,
    time: read.u32() / wire.TICKS_PER_SECOND,
    racers: Array.from({ length: racers }, (_, n) =>
      readRacer(read.seek(racersAt + n * racerSize)),
    ),
    events: Array.from({ length: events }, (_, n) =>
      readEvent(read.seek(eventsAt + n * eventSize)),
    ).flat(),
    view: view && readView(new Cursor(view)),
    duel: duel && {
      timer: duel[0] / wire.TICKS_PER_SECOND,
      pause: duel[1] / wire.TICKS_PER_SECOND,
    },
  };
}

function readView(read: Cursor): View {
  const [x, y] = [read.i32() / wire.POSITION_STEPS, read.i32() / wire.POSITION_STEPS];
  return { x, y, half_w: read.u16(), half_h: read.u16(), followed: read.u8() };
}

function readAdvice(read: Cursor): Drive {
  const [pedal, steer] = [read.i8() / 127, read.i8() / 127];
  return { throttle: Math.max(pedal, 0), brake: Math.max(-pedal, 0), steer, handbrake: false };
}

function readRacer(read: Cursor): Racer {
  const [x, y] = [read.i32() / wire.POSITION_STEPS, read.i32() / wire.POSITION_STEPS];
  const heading = wrapAngle(read.u16() / wire.HEADING_STEPS);
  const [vx, vy] = [read.i16() / wire.VELOCITY_STEPS, read.i16() / wire.VELOCITY_STEPS];
  const [throttle, brake, steer] = [read.u8() / 255, read.u8() / 255, read.i8() / 127];
  const bits = read.u16();
  const { handbrake, advised, ...flags } = readFlags(bits);
  const seatAndPlace = read.u8();
  return {
    ...{ x, y, heading, vx, vy, ...flags },
    drive: { throttle, brake, steer, handbrake },
    seat: seatAndPlace >> 4 === wire.NO_SEAT ? null : seatAndPlace >> 4,
    place: seatAndPlace & 15,
    gate: read.u8(),
    placings: read.u8(),
    rates: {
      turn: read.i8() / wire.TURN_STEPS,
      grip: read.u8() / wire.FORCE_STEPS,
      handbrake_grip: read.u8() / wire.FORCE_STEPS,
      push: read.u8() / wire.FORCE_STEPS,
      brake: read.u8() / wire.FORCE_STEPS,
      drag: read.u8() / wire.DRAG_STEPS,
    },
    ...(flags.airborne
      ? { height: read.u8(), falling: 0 }
      : { height: 0, falling: read.u8() / 255 }),
    surface: oneLess(read.u8()),
    revs: read.u8() / 255,
    damage: ((bits >> wire.DAMAGE_SHIFT) & 3) / wire.DAMAGE_STEPS,
    tyres: wire.TYRES[bits >> wire.TYRES_SHIFT] ?? null,
    advice: advised ? readAdvice(read) : null,
  };
}

function oneLess(counted: number): number | null {
  return counted ? counted - 1 : null;
}

function readFlags(bits: number): Record<(typeof wire.FLAGS)[number], boolean> {
  const entries = wire.FLAGS.map((name, bit) => [name, Boolean((bits >> bit) & 1)]);
  return Object.fromEntries(entries);
}

/** One event, or none if its kind is newer than this client. */
function readEvent(read: Cursor): RaceEvent[] {
  const kind = wire.EVENTS[read.u8()];
  const racer = read.u8();
  const strength = read.u8() / wire.STRENGTH_STEPS;
  return kind ? [{ kind, racer: racer === wire.NO_RACER ? null : racer, strength }] : [];
}
