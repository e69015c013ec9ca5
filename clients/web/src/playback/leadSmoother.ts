import { type Point, wrapAngle } from "../maths";
import type { Drive, RaceEvent, Snapshot } from "../net/wireFormat";
import { lead, type SentDrive } from "./lead";

/** Nine tenths of a correction is gone after 50 ms. */
const EASE_MS = 22;
const DRIVE_HISTORY_TICKS = 240;
const MAX_EVENTS = 16;
const STALE_MS = 250;

/** How far from its extrapolated pose something is still being drawn. */
interface Correction extends Point {
  heading: number;
}

const NO_CORRECTION: Correction = { x: 0, y: 0, heading: 0 };

/** Extrapolates the newest snapshot with `lead`, and eases out the jump when the next one comes. */
export class LeadSmoother {
  private sentDrives: SentDrive[] = [];
  private lastDrawnFrom: Snapshot | undefined;
  private newest: Snapshot | undefined;
  private events: RaceEvent[] = [];
  private corrections: Correction[] = [];
  private bodyCorrections = new Map<number, Correction>();
  private viewCorrection = NO_CORRECTION;
  private drawnAtMs = 0;

  recordDrive(seat: number, tick: number, drive: Drive): void {
    this.sentDrives = [
      ...this.sentDrives.filter((each) => each.tick > tick - DRIVE_HISTORY_TICKS),
      { seat, tick, drive },
    ];
  }

  /** One that another socket's has overtaken is of use only for its events. */
  push(snapshot: Snapshot): void {
    if (snapshot.tick >= (this.newest?.tick ?? 0)) this.newest = snapshot;
    this.events = [...this.events, ...snapshot.events].slice(-MAX_EVENTS);
  }

  snapshotAt(tick: number, nowMs: number): Snapshot | undefined {
    if (!this.newest) return undefined;
    const led = lead(this.newest, tick, this.sentDrives);
    const fresh = nowMs - this.drawnAtMs < STALE_MS;
    if (fresh && this.lastDrawnFrom && this.lastDrawnFrom !== this.newest)
      this.addCorrections(lead(this.lastDrawnFrom, tick, this.sentDrives), led);
    const remaining = Math.exp((this.drawnAtMs - nowMs) / EASE_MS);
    const fade = ({ x, y, heading }: Correction) => ({
      x: x * remaining,
      y: y * remaining,
      heading: heading * remaining,
    });
    const events = this.events.splice(0);
    this.corrections = this.corrections.map(fade);
    for (const [index, each] of this.bodyCorrections) this.bodyCorrections.set(index, fade(each));
    this.viewCorrection = fade(this.viewCorrection);
    this.lastDrawnFrom = this.newest;
    this.drawnAtMs = nowMs;
    return {
      ...led,
      events: fresh ? events : [],
      view: led.view && {
        ...led.view,
        x: led.view.x + this.viewCorrection.x,
        y: led.view.y + this.viewCorrection.y,
      },
      bodies: led.bodies.map((body) => {
        const { x, y } = this.bodyCorrections.get(body.index) ?? NO_CORRECTION;
        return { ...body, x: body.x + x, y: body.y + y };
      }),
      racers: led.racers.map((racer, row) => ({
        ...racer,
        ...sum(racer, this.corrections[row] ?? NO_CORRECTION),
      })),
    };
  }

  /** Adds the difference between the old extrapolation and the new to what is to be eased out. */
  private addCorrections(old: Snapshot, led: Snapshot): void {
    this.corrections = led.racers.map((racer, row) => {
      const oldRacer = old.racers[row];
      if (oldRacer?.placings !== racer.placings) return NO_CORRECTION;
      const heading = wrapAngle(oldRacer.heading - racer.heading);
      return sum(this.corrections[row] ?? NO_CORRECTION, {
        x: oldRacer.x - racer.x,
        y: oldRacer.y - racer.y,
        heading,
      });
    });
    const bodyCorrections = new Map<number, Correction>();
    for (const { index, placings, x, y } of led.bodies) {
      const before = old.bodies.find((each) => each.index === index && each.placings === placings);
      const jump = before && { x: before.x - x, y: before.y - y, heading: 0 };
      if (jump)
        bodyCorrections.set(index, sum(this.bodyCorrections.get(index) ?? NO_CORRECTION, jump));
    }
    this.bodyCorrections = bodyCorrections;
    if (old.view && led.view) {
      this.viewCorrection = sum(this.viewCorrection, {
        ...NO_CORRECTION,
        x: old.view.x - led.view.x,
        y: old.view.y - led.view.y,
      });
    }
  }
}

function sum(a: Correction, b: Correction): Correction {
  return { x: a.x + b.x, y: a.y + b.y, heading: a.heading + b.heading };
}
