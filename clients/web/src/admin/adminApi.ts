// Requests to the operator's routes. The token is kept for this tab only, and never put in a URL.

import { effect, signal } from "@preact/signals";
import { readStored, writeStored } from "../browserStorage";
import { Refusal, requestJson } from "../net/httpApi";

export const adminToken = signal(readStored("sessionStorage", "admin-token", ""));
effect(() => {
  writeStored("sessionStorage", "admin-token", adminToken.value);
});

function headersFor(token: string) {
  return { authorization: `Bearer ${token}`, "content-type": "application/json" };
}

export async function signIn(token: string): Promise<void> {
  if (!/^[ -~]+$/.test(token))
    throw new Refusal("forbidden", "that is not the server's admin token");
  await requestJson("api/admin/load", undefined, { headers: headersFor(token) });
  adminToken.value = token;
}

/** If the token has stopped working, it signs out, so that polling uses up no tries. */
export async function askAdmin<T>(method: string, path: string, body?: object): Promise<T> {
  try {
    return await requestJson(`api/admin/${path}`, body, {
      method,
      headers: headersFor(adminToken.value),
    });
  } catch (error) {
    if (error instanceof Refusal && error.code === "forbidden") adminToken.value = "";
    throw error;
  }
}

export function deleteAt(...path: (string | number)[]): Promise<unknown> {
  return askAdmin("DELETE", path.map(encodeURIComponent).join("/"));
}

export async function fetchRacesCsv(query: string): Promise<Blob> {
  const response = await fetch(`api/admin/races.csv?${query}`, {
    headers: headersFor(adminToken.value),
  });
  if (response.ok) return response.blob();
  const { code, message } = await response.json();
  throw new Refusal(code, message);
}
