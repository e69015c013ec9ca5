// The server's routes for cups against bots.

import { asThisDevice, longTimeout, requestJson } from "../../net/httpApi";
import type { BotCup, BotCups, CreatedRoom } from "../../net/protocol";

function cupPath(name: string, rest: string): string {
  return `api/cups/${encodeURIComponent(name)}/${rest}`;
}

export async function fetchCups(): Promise<BotCup[]> {
  return (await requestJson<BotCups>("api/cups", undefined, asThisDevice())).cups;
}

export function openCupRoom(name: string): Promise<CreatedRoom> {
  return requestJson(cupPath(name, "rooms"), {}, { ...asThisDevice(), ...longTimeout() });
}

export function startCupOver(name: string): Promise<void> {
  return requestJson(cupPath(name, "progress"), undefined, { ...asThisDevice(), method: "DELETE" });
}
