// What the server knows this browser and this tab by.

import { readStored, storedSignal, writeStored } from "../browserStorage";

/** Best laps are filed under this. It avoids `randomUUID`, which is missing over plain http. */
export const deviceId = storedSignal(
  "device",
  crypto.getRandomValues(new Uint32Array(4)).join("-"),
);

/** A token belongs to one tab. In a new tab, the server knows a person by device and name. */
export function storeToken(code: string, token: string): void {
  writeStored("sessionStorage", `token.${code}`, token);
}

/**
 * Whether this tab has a seat in that room to go back to, or created the room and has yet to join.
 */
export function canResume(code: string): boolean {
  return Boolean(storedToken(code)) && readStored("sessionStorage", `seated.${code}`, true);
}

export function storedToken(code: string): string {
  return readStored("sessionStorage", `token.${code}`, "");
}

/** Whoever opens it is asked whether to become that player. A fragment reaches no server's log. */
export function identityLink(page: string, device: string, name: string): string {
  return `${page}?me#${new URLSearchParams({ device, name })}`;
}

export function isDeviceId(text: string): boolean {
  return /^[\w-]{8,64}$/.test(text);
}
