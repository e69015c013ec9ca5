// Requests about tournaments, and the organiser's tokens that this browser holds.

import { storedSignal } from "../../browserStorage";
import { requestJson } from "../../net/httpApi";
import { deviceId } from "../../net/identity";
import type { Bracket, CreatedTournament, NewTournament } from "../../net/protocol";

/** By tournament id. */
export const organiserTokens = storedSignal<Record<string, string>>("organiser", {});

/** The one that this browser last made or signed up for. */
export const lastTournament = storedSignal("tournament", "");

export function keepOrganiserToken({ id, token }: CreatedTournament): void {
  organiserTokens.value = { ...organiserTokens.value, [id]: token };
  lastTournament.value = id;
}

export async function createTournament(wanted: NewTournament): Promise<string> {
  const made = await requestJson<CreatedTournament>("api/tournaments", wanted);
  keepOrganiserToken(made);
  return made.id;
}

/** `path` follows the tournament's own. */
export function askTournament(id: string, method = "GET", path = "", body?: object) {
  const token = organiserTokens.value[id];
  const headers = {
    "x-device": deviceId.value,
    ...(token && { authorization: `Bearer ${token}` }),
  };
  return requestJson<Bracket>(`api/tournaments/${encodeURIComponent(id)}${path}`, body, {
    method,
    headers,
  });
}
