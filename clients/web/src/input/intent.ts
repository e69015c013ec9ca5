import type { Drive } from "../net/wire";

export const ACTIONS = [
  "throttle",
  "brake",
  "left",
  "right",
  "handbrake",
  "respawn",
  "horn",
] as const;

export type Action = (typeof ACTIONS)[number];

/** How hard each control is being pressed, from 0 to 1. */
export type Intent = Record<Action, number>;

export interface Device {
  id: string;
  name: string;
  intent: Intent;
}

export function intentOf(pressure: (action: Action) => number | boolean): Intent {
  return Object.fromEntries(ACTIONS.map((action) => [action, Number(pressure(action))])) as Intent;
}

/** The hardest press of each control, so that a device that is left alone overrides nothing. */
export function merged(intents: Intent[]): Intent {
  return intentOf((action) => Math.max(0, ...intents.map((intent) => intent[action])));
}

export function driveOf(intent: Intent, autoThrottle: boolean): Drive {
  return {
    throttle: autoThrottle && !intent.brake ? 1 : intent.throttle,
    brake: intent.brake,
    steer: intent.right - intent.left,
    handbrake: intent.handbrake > 0.5,
  };
}

/** Fires `change` when a key or a finger does. Pads have no events, and are polled. */
export const inputs = new EventTarget();

export function announceChange(): void {
  inputs.dispatchEvent(new Event("change"));
}
