// Requests about tournaments, and the organiser's tokens that this browser holds.

import { storedSignal } from "../../browserStorage";
import { asThisDevice, requestJson } from "../../net/httpApi";
import type {
  Bracket,
  CreatedTournament,
  LiveHeat,
  LiveHeats,
  NewTournament,
} from "../../net/protocol";

/** By tournament id. */
export const organiserTokens = storedSignal<Record<string, string>>("organiser", {});

/** The one that this browser last made or signed up for. */
export const lastTournament = storedSignal("tournament", "");

function keepOrganiserToken({ id, token }: CreatedTournament): void {
  organiserTokens.value = { ...organiserTokens.value, [id]: token };
  lastTournament.value = id;
}

export async function createTournament(wanted: NewTournament): Promise<string> {
  const made = await requestJson<CreatedTournament>("api/tournaments", wanted, asThisDevice());
  keepOrganiserToken(made);
  return made.id;
}

/** `path` follows the tournament's own. */
export function askTournament(id: string, method = "GET", path = "", body?: object) {
  return askWithToken(organiserTokens.value[id], id, method, path, body);
}

/** Keeps the token from an organiser's link, if the server knows it. False if it does not. */
export async function adoptOrganiserToken(id: string, token: string): Promise<boolean> {
  const { is_organiser } = await askWithToken(token, id, "GET", "");
  if (is_organiser) keepOrganiserToken({ id, token });
  return is_organiser;
}

function askWithToken(
  token: string | undefined,
  id: string,
  method: string,
  path: string,
  body?: object,
) {
  const headers = {
    ...asThisDevice().headers,
    // not translated: a header
    ...(token && { authorization: `Bearer ${encodeURIComponent(token)}` }),
  };
  return requestJson<Bracket>(`api/tournaments/${encodeURIComponent(id)}${path}`, body, {
    method,
    headers,
  });
}

export async function fetchLiveHeats(id: string): Promise<LiveHeat[]> {
  return (await requestJson<LiveHeats>(`api/tournaments/${encodeURIComponent(id)}/live`)).heats;
}
