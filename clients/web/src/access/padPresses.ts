// Turns what is held on a gamepad into presses for a menu.

import type { Direction } from "./nearest";

export type PadPress = Direction | "choose" | "back" | "menu";

/** In the standard layout: A, B, Select and the D-pad. */
const BUTTONS: [PadPress, number][] = [
  ["choose", 0],
  ["back", 1],
  ["menu", 8],
  ["up", 12],
  ["down", 13],
  ["left", 14],
  ["right", 15],
];
/** A stick must come well back before it counts again, or one that trembles would press twice. */
const STICK = { pushed: 0.6, released: 0.35 };
const REPEAT_MS = { first: 450, next: 140 };

export function isDirection(press: PadPress): press is Direction {
  return press !== "choose" && press !== "back" && press !== "menu";
}

export class PadPresses {
  /** What is held, and when it repeats. */
  private readonly held = new Map<PadPress, number>();
  /** A wheel's pedal rests at the end of its axis, so an axis counts once it has been central. */
  private readonly centred = [false, false];

  /** What has gone down since the last reading, and any direction that is due to repeat. */
  read({ axes, buttons }: Pick<Gamepad, "axes" | "buttons">, nowMs: number): PadPress[] {
    const stick = this.stickDirection(axes);
    return BUTTONS.flatMap(([press, index]) => {
      const dueMs = this.held.get(press);
      if (press !== stick && (buttons[index]?.value ?? 0) < 0.5) {
        this.held.delete(press);
        return [];
      }
      if (dueMs !== undefined && nowMs < dueMs) return [];
      const waitMs = dueMs === undefined ? REPEAT_MS.first : REPEAT_MS.next;
      this.held.set(press, isDirection(press) ? nowMs + waitMs : Infinity);
      return [press];
    });
  }

  /** What is held does nothing more until it is pressed again. */
  stopRepeating(): void {
    for (const press of this.held.keys()) this.held.set(press, Infinity);
  }

  private stickDirection(axes: readonly number[]): Direction | undefined {
    const [x = 0, y = 0] = [0, 1].map((n) => {
      this.centred[n] ||= Math.abs(axes[n] ?? 0) < STICK.released;
      return this.centred[n] ? axes[n] : 0;
    });
    const across = Math.abs(x) > Math.abs(y);
    const direction = across ? (x < 0 ? "left" : "right") : y < 0 ? "up" : "down";
    const needed = this.held.has(direction) ? STICK.released : STICK.pushed;
    return Math.abs(across ? x : y) > needed ? direction : undefined;
  }
}
