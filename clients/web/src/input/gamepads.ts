import { type Action, type Device, type Intent, intentOf } from "./intent";

const STICK_DEAD_ZONE = 0.18;
const TRIGGER_DEAD_ZONE = 0.08;
/** Coarse, so that a trembling thumb does not use up the drives that may be sent. */
const STEPS = 16;

/** In the standard layout: A or right trigger, B or left trigger, the cross, X or a bumper, Y. */
const BUTTONS: Record<Action, number[]> = {
  throttle: [0, 7],
  brake: [1, 6],
  left: [14],
  right: [15],
  handbrake: [2, 5],
  respawn: [3],
  horn: [4],
};

function beyond(deadZone: number, value: number): number {
  return Math.round(Math.min(Math.max((value - deadZone) / (1 - deadZone), 0), 1) * STEPS) / STEPS;
}

export function padIntent({ axes, buttons }: Pick<Gamepad, "axes" | "buttons">): Intent {
  const stick: Partial<Intent> = { left: -(axes[0] ?? 0), right: axes[0] ?? 0 };
  return intentOf((action) =>
    Math.max(
      beyond(STICK_DEAD_ZONE, stick[action] ?? 0),
      ...BUTTONS[action].map((index) => beyond(TRIGGER_DEAD_ZONE, buttons[index]?.value ?? 0)),
    ),
  );
}

export function gamepads(): Device[] {
  const pads = [...(navigator.getGamepads?.() ?? [])]; // some browsers have none over plain http
  return pads.flatMap((pad) =>
    pad ? [{ id: `pad ${pad.index}`, name: `Pad ${pad.index + 1}`, intent: padIntent(pad) }] : [],
  );
}
