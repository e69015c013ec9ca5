import { type Point, wrapAngle } from "../maths";
import { lead, type Sent } from "./lead";
import type { Drive, RaceEvent, Snapshot } from "./wire";

/** Nine tenths of a correction is gone after 50 ms. */
const EASE_MS = 22;
const KEPT_TICKS = 120;
const MOST_EVENTS = 16;
const STALE_MS = 250;

interface Slack extends Point {
  heading: number;
}

const NONE: Slack = { x: 0, y: 0, heading: 0 };

/** A driver's screen: leads the newest snapshot, and eases out the jump when the next one comes. */
export class Foresight {
  private sent: Sent[] = [];
  private base: Snapshot | undefined;
  private newest: Snapshot | undefined;
  private events: RaceEvent[] = [];
  private slack: Slack[] = [];
  private viewSlack = NONE;
  private drawnAtMs = 0;

  note(seat: number, tick: number, drive: Drive): void {
    this.sent = [
      ...this.sent.filter((each) => each.tick > tick - KEPT_TICKS),
      { seat, tick, drive },
    ];
  }

  push(snapshot: Snapshot): void {
    this.newest = snapshot;
    this.events = [...this.events, ...snapshot.events].slice(-MOST_EVENTS);
  }

  at(tick: number, nowMs: number): Snapshot | undefined {
    if (!this.newest) return undefined;
    const led = lead(this.newest, tick, this.sent);
    const fresh = nowMs - this.drawnAtMs < STALE_MS;
    if (fresh && this.base && this.base !== this.newest)
      this.takeUp(lead(this.base, tick, this.sent), led);
    const kept = Math.exp((this.drawnAtMs - nowMs) / EASE_MS);
    const fade = ({ x, y, heading }: Slack) => ({
      x: x * kept,
      y: y * kept,
      heading: heading * kept,
    });
    const events = this.events.splice(0);
    this.slack = this.slack.map(fade);
    this.viewSlack = fade(this.viewSlack);
    this.base = this.newest;
    this.drawnAtMs = nowMs;
    return {
      ...led,
      events: fresh ? events : [],
      view: led.view && {
        ...led.view,
        x: led.view.x + this.viewSlack.x,
        y: led.view.y + this.viewSlack.y,
      },
      racers: led.racers.map((racer, row) => ({
        ...racer,
        ...plus(racer, this.slack[row] ?? NONE),
      })),
    };
  }

  /** Adds the gap between the old guess and the new to what is still to be eased out. */
  private takeUp(old: Snapshot, led: Snapshot): void {
    this.slack = led.racers.map((racer, row) => {
      const was = old.racers[row];
      if (was?.placings !== racer.placings) return NONE;
      const heading = wrapAngle(was.heading - racer.heading);
      return plus(this.slack[row] ?? NONE, { x: was.x - racer.x, y: was.y - racer.y, heading });
    });
    if (old.view && led.view) {
      this.viewSlack = plus(this.viewSlack, {
        ...NONE,
        x: old.view.x - led.view.x,
        y: old.view.y - led.view.y,
      });
    }
  }
}

function plus(a: Slack, b: Slack): Slack {
  return { x: a.x + b.x, y: a.y + b.y, heading: a.heading + b.heading };
}
