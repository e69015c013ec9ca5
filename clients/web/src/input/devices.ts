// The input devices at this screen, and which local player has which.

import { t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import { readStored, writeStored } from "../browserStorage";
import { listOf } from "../ui/format";
import type { Action, InputDevice } from "./actions";
import { gamepads, PAD_LABELS } from "./gamepads";
import { KEY_SETS, keyFor, keyLabel, keySetLabel } from "./keyBindings";
import { keyboards } from "./keyboard";
import { touchScreen } from "./touch";

export const MAX_LOCAL_PLAYERS = 4;

// not translated: a device's id
const KEY_SET_IDS = KEY_SETS.map((_, set) => `keys ${set}`);

/** A tab has its own. A new tab starts with the last that were chosen, in case it is a return. */
const claimedIds = signal<string[]>(
  readStored("sessionStorage", "devices", readStored<string[]>("localStorage", "guests", [])),
);

export function allDevices(): InputDevice[] {
  return [...keyboards(), ...gamepads(), touchScreen()];
}

export function setGuestDeviceIds(ids: string[]): void {
  claimedIds.value = ids;
  writeStored("sessionStorage", "devices", ids);
  writeStored("localStorage", "guests", ids);
}

/** The device of the second, third and fourth player. The first player has all the others. */
export function guestDeviceIds(players: number): string[] {
  const guests = Math.max(players - 1, 0);
  const claimed = claimedIds.value.slice(0, guests);
  const spare = KEY_SET_IDS.slice(1).filter((id) => !claimed.includes(id));
  return [...claimed, ...spare].slice(0, guests);
}

/**
 * Keeps each person on their device when this screen's seats change. The lists are of people in
 * the order of their seats, and `lastIds` remembers the device of one who may get a seat back.
 */
export function followSeatChange(
  before: number[],
  after: number[],
  lastIds: Map<number, string>,
): void {
  if (!before.length || `${before}` === `${after}`) return;
  if (before.length > 1)
    for (const [n, id] of deviceIds(before.length).entries()) lastIds.set(before[n] as number, id);
  const justClaimed = claimedIds.value[before.length - 1];
  const idOf = (person: number) => (!before.includes(person) && justClaimed) || lastIds.get(person);
  setGuestDeviceIds([...new Set(after.slice(1).flatMap((person) => idOf(person) ?? []))]);
}

/** What each player at this screen drives with, such as "W A S D" or "Pad 2". */
export function deviceLabels(players: number): string[] {
  return deviceIds(players).map((id) => {
    const [kind, number] = id.split(" ");
    if (kind === "keys") return keySetLabel(Number(number));
    return kind === "pad"
      ? t({ message: `Pad ${{ number: Number(number) + 1 }}`, comment: "A gamepad; short" })
      : t({ message: "Touch", comment: "Driving by the touch screen; short" });
  });
}

export function isOnPad(player: number, players: number): boolean {
  return Boolean(deviceIds(players)[player]?.startsWith("pad"));
}

/** What one of the players at this screen presses for an action, or "" on a touch screen. */
export function buttonLabel(action: Action, player: number, players: number): string {
  if (players === 1 && !gamepads().length)
    return listOf(
      [1, 0].flatMap((set) => keyLabel(keyFor(set, action)) || []),
      "disjunction",
    );
  const [kind, number] = (players === 1 ? "pad" : (deviceIds(players)[player] ?? "")).split(" ");
  if (kind === "keys") return keyLabel(keyFor(Number(number), action));
  return kind === "pad" ? PAD_LABELS[action] : "";
}

function deviceIds(players: number): string[] {
  const guests = guestDeviceIds(players);
  return [KEY_SET_IDS.find((id) => !guests.includes(id)) as string, ...guests];
}
