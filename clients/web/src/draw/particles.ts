import { type Point, TAU } from "../maths";
import type { Pen } from "./paint";

const MOST = 220;

export interface Puff {
  color: string;
  count: number;
  speed: number;
  size: number;
  seconds: number;
  /** Dust swells as it fades; drops and sparks shrink. */
  swells?: boolean;
}

interface Particle extends Point, Puff {
  vx: number;
  vy: number;
  age: number;
}

/** Dust, drops and sparks. */
export class Particles {
  private alive: Particle[] = [];

  throw(from: Point, puff: Puff, carried: Point = { x: 0, y: 0 }): void {
    for (let n = 0; n < puff.count && this.alive.length < MOST; n++) {
      const [turn, speed] = [Math.random() * TAU, puff.speed * (0.3 + Math.random())];
      const [vx, vy] = [carried.x + Math.cos(turn) * speed, carried.y + Math.sin(turn) * speed];
      this.alive.push({ ...puff, x: from.x, y: from.y, vx, vy, age: 0 });
    }
  }

  draw(pen: Pen, seconds: number): void {
    const slowing = Math.exp(-4 * seconds);
    for (const each of this.alive) {
      const share = each.age / each.seconds;
      each.age += seconds;
      each.vx *= slowing;
      each.vy *= slowing;
      each.x += each.vx * seconds;
      each.y += each.vy * seconds;
      pen.globalAlpha = each.swells ? 0.5 * (1 - share) : 1;
      pen.fillStyle = each.color;
      pen.beginPath();
      pen.arc(each.x, each.y, each.size * (each.swells ? 0.5 + share : 1 - share), 0, TAU);
      pen.fill();
    }
    pen.globalAlpha = 1;
    this.alive = this.alive.filter(({ age, seconds }) => age < seconds);
  }
}
