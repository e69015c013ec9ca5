// Which device a person who is alone at this screen is driving with.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Listeners } from "../listeners";
import { type Action, type InputDevice, inputEvents } from "./actions";
import { allDevices } from "./devices";
import { gamepads } from "./gamepads";
import { stickAngle, usingStick, usingTouch } from "./touch";

export type DeviceInHand = { kind: "keys"; set: number } | { kind: "pad" | "buttons" | "stick" };

const POLL_MS = 50;
const FIRM_PRESS = 0.5;
/** Not the handbrake or the item, which someone on the arrows may take from another set of keys. */
const DRIVING: Action[] = ["throttle", "brake", "left", "right"];

/** The device that was pressed last. While several are held, the one that was in hand stays so. */
function idInHand(before: string, devices: InputDevice[]): string {
  const pressed = devices
    .filter(({ actions }) => DRIVING.some((action) => actions[action] > FIRM_PRESS))
    .map(({ id }) => id);
  const isGone = !devices.some(({ id }) => id === before);
  if (pressed.includes(before)) return before;
  return pressed[0] ?? (isGone ? likeliestId() : before);
}

function likeliestId(): string {
  return gamepads()[0]?.id ?? (usingTouch.peek() ? "touch" : "keys 0");
}

export function useDeviceInHand(): DeviceInHand {
  const id = useSignal(likeliestId());
  useEffect(() => {
    const listeners = new Listeners();
    const look = () => {
      id.value = stickAngle.peek() === null ? idInHand(id.peek(), allDevices()) : "touch";
    };
    listeners.every(POLL_MS, look);
    listeners.add(inputEvents, "change", look);
    listeners.add(window, "touchstart", () => {
      id.value = "touch";
    });
    return listeners.removeAll;
  }, [id]);
  const [kind, number] = id.value.split(" ");
  if (kind === "keys") return { kind, set: Number(number) };
  return { kind: kind === "pad" ? kind : usingStick.value ? "stick" : "buttons" };
}
