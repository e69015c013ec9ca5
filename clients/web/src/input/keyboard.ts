import type { Drive } from "../net/wire";

export type Action = "throttle" | "brake" | "left" | "right" | "handbrake" | "respawn" | "horn";

const KEYS: Record<Action, string[]> = {
  throttle: ["ArrowUp", "KeyW"],
  brake: ["ArrowDown", "KeyS"],
  left: ["ArrowLeft", "KeyA"],
  right: ["ArrowRight", "KeyD"],
  handbrake: ["Space"],
  respawn: ["KeyR"],
  horn: ["KeyH"],
};

/** The driving keys that are held, by physical position. */
export class Keyboard {
  private readonly held = new Set<string>();

  /** Calls `changed` after each press or release, until `signal` aborts. */
  constructor(changed: () => void, signal: AbortSignal) {
    const track = (event: KeyboardEvent) => {
      const pressed = event.type === "keydown";
      if (pressed && (event.ctrlKey || event.metaKey || event.altKey)) return;
      if (!Object.values(KEYS).flat().includes(event.code)) return;
      event.preventDefault();
      if (pressed) this.held.add(event.code);
      else this.held.delete(event.code);
      changed();
    };
    const releaseAll = () => {
      this.held.clear();
      changed();
    };
    addEventListener("keydown", track, { signal });
    addEventListener("keyup", track, { signal });
    addEventListener("blur", releaseAll, { signal }); // the release will go to another window
  }

  holds(action: Action): boolean {
    return KEYS[action].some((code) => this.held.has(code));
  }

  drive(): Drive {
    return {
      throttle: Number(this.holds("throttle")),
      brake: Number(this.holds("brake")),
      steer: Number(this.holds("right")) - Number(this.holds("left")),
      handbrake: this.holds("handbrake"),
    };
  }
}
