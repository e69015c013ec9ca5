// The things that a player can ask of a car, whatever the device.

import type { Drive } from "../net/wireFormat";

export const ACTIONS = [
  "throttle",
  "brake",
  "left",
  "right",
  "handbrake",
  "respawn",
  "horn",
  "item",
  "flash",
  "accept_help",
] as const;

export type Action = (typeof ACTIONS)[number];

/** How hard each control is being pressed, from 0 to 1. */
export type ActionLevels = Record<Action, number>;

/** A set of keys, a gamepad or the touch screen, with what is pressed on it now. */
export interface InputDevice {
  id: string;
  actions: ActionLevels;
}

export function actionLevels(levelOf: (action: Action) => number | boolean): ActionLevels {
  return Object.fromEntries(
    ACTIONS.map((action) => [action, Number(levelOf(action))]),
  ) as ActionLevels;
}

/** The hardest press of each control, so that a device that is left alone overrides nothing. */
export function mergeActions(all: ActionLevels[]): ActionLevels {
  return actionLevels((action) => Math.max(0, ...all.map((actions) => actions[action])));
}

export function driveOf(actions: ActionLevels, autoThrottle: boolean): Drive {
  return {
    throttle: autoThrottle && !actions.brake ? 1 : actions.throttle,
    brake: actions.brake,
    steer: actions.right - actions.left,
    handbrake: actions.handbrake > 0.5,
  };
}

/** Fires `change` when a key or a touch changes. Gamepads have no such events, and are polled. */
export const inputEvents = new EventTarget();

export function announceInputChange(): void {
  inputEvents.dispatchEvent(new Event("change"));
}
