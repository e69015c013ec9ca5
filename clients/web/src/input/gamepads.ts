import { t } from "@lingui/core/macro";
import { type Action, type ActionLevels, actionLevels, type InputDevice } from "./actions";
import { SteeringAxis } from "./steeringAxis";

const STICK_DEAD_ZONE = 0.18;
const TRIGGER_DEAD_ZONE = 0.08;
/**
 * Analogue values are rounded to this many steps, so that tremor does not use up the rate limit.
 */
const STEPS = 16;

/**
 * Button numbers in the standard layout: 0 to 3 are A, B, X and Y, 4 and 5 the bumpers, 6 and 7 the
 * triggers, 9 Start, 10 a press on the stick, and 12 to 15 up, down, left and right on the D-pad.
 */
const BUTTONS: Record<Action, number[]> = {
  throttle: [0, 7],
  brake: [1, 6],
  left: [14],
  right: [15],
  handbrake: [2, 5],
  respawn: [3],
  horn: [10, 12],
  item: [4],
  flash: [13],
  accept_help: [9],
};

/** What a hint calls the button for each action. Getters follow a change of language. */
export const PAD_LABELS: Record<Action, string> = {
  throttle: "A",
  brake: "B",
  get left() {
    return stickLabel();
  },
  get right() {
    return stickLabel();
  },
  handbrake: "X",
  respawn: "Y",
  get horn() {
    return dPadLabel("↑");
  },
  item: "LB",
  get flash() {
    return dPadLabel("↓");
  },
  // not translated: it is printed on the button
  accept_help: "Start",
};

function stickLabel(): string {
  return t({ message: "Stick", comment: "A gamepad's thumbstick, on a small key cap" });
}

function dPadLabel(arrow: string): string {
  return t({
    message: `D-pad ${arrow}`,
    comment: "A gamepad's cross of arrows, on a small key cap",
  });
}

function pastDeadZone(deadZone: number, value: number): number {
  return Math.round(Math.min(Math.max((value - deadZone) / (1 - deadZone), 0), 1) * STEPS) / STEPS;
}

export function gamepadActions({ axes, buttons }: Pick<Gamepad, "axes" | "buttons">): ActionLevels {
  const stick: Partial<ActionLevels> = { left: -(axes[0] ?? 0), right: axes[0] ?? 0 };
  return actionLevels((action) =>
    Math.max(
      pastDeadZone(STICK_DEAD_ZONE, stick[action] ?? 0),
      ...BUTTONS[action].map((index) =>
        pastDeadZone(TRIGGER_DEAD_ZONE, buttons[index]?.value ?? 0),
      ),
    ),
  );
}

const steeringAxes = new Map<string, SteeringAxis>();

function steeringOf({ index, id, mapping, axes }: Gamepad): number {
  if (mapping === "standard") return axes[0] ?? 0;
  const axis = steeringAxes.get(`${index} ${id}`) ?? new SteeringAxis();
  steeringAxes.set(`${index} ${id}`, axis);
  return axis.read(axes[0] ?? 0, performance.now());
}

export function gamepads(): InputDevice[] {
  const pads = [...(navigator.getGamepads?.() ?? [])]; // some browsers have none over plain http
  return pads.flatMap((pad) =>
    pad
      ? [
          {
            // not translated: a device's id
            id: `pad ${pad.index}`,

            actions: gamepadActions({ axes: [steeringOf(pad)], buttons: pad.buttons }),
          },
        ]
      : [],
  );
}
