// Requests to the server's HTTP API, and what to say when one fails.

import { t } from "@lingui/core/macro";
import { NOT_A_CODE, refusalText } from "../serverText/refusals";
import { deviceId, storedToken } from "./identity";
import type {
  Board,
  Catalogue,
  CreatedRoom,
  Error as ErrorNotice,
  ImportedTable,
  NewRoom,
  PlayerHistory,
  Props,
  QuickMatch,
  RoomListing,
  Screening,
  Site,
  TableCheck,
  TableSummary,
} from "./protocol";

const TIMEOUT_MS = 5000;
const LONG_TIMEOUT_MS = 60_000;

/** One route on one table, both by name. */
export interface TableRoute {
  table: string;
  route: string;
}

/** Which board of lap records: there is one for each route, car and tyre model. */
export interface BoardKey extends TableRoute {
  car: string;
  tyres: boolean;
}

/** A fault that the page found itself. It is worded when shown, as the language may change. */
export class PageError extends Error {
  constructor(readonly wording: () => string) {
    super(wording());
  }
}

/** The server refused a request. Any other error of one means that it could not be reached. */
export class Refusal extends Error {
  readonly key: ErrorNotice["key"];
  readonly args: ErrorNotice["args"];

  constructor(
    readonly code: ErrorNotice["code"],
    message: string,
    { key = null, args = {} }: Partial<Pick<ErrorNotice, "key" | "args">> = {},
  ) {
    super(message);
    this.key = key;
    this.args = args;
  }
}

function timeout(ms: number, unwanted?: AbortSignal): RequestInit {
  const controller = new AbortController();
  unwanted?.addEventListener("abort", () => controller.abort());
  setTimeout(() => controller.abort(), ms);
  return { signal: controller.signal };
}

/** For requests that the server may have to compute first, such as a table's geometry. */
export function longTimeout(): RequestInit {
  return timeout(LONG_TIMEOUT_MS);
}

/**
 * A GET, or a POST if there is a `body`. Throws a `Refusal` if the server answers with an error.
 */
export async function requestJson<T>(
  path: string,
  body?: object,
  init: RequestInit = {},
): Promise<T> {
  const response = await fetch(path, {
    ...timeout(TIMEOUT_MS),
    ...(body && {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    }),
    ...init,
  });
  const answer = response.status === 204 ? null : await response.json();
  if (!response.ok) throw new Refusal(answer.code, answer.message, answer);
  return answer;
}

export function asThisDevice(): { headers: Record<string, string> } {
  return { headers: { "x-device": deviceId.value } };
}

export function createRoom(options: NewRoom): Promise<CreatedRoom> {
  return requestJson("api/rooms", options, { ...asThisDevice(), ...longTimeout() });
}

export function quickMatch(ownRoom: boolean): Promise<QuickMatch> {
  return requestJson(`api/quick?own_room=${ownRoom}`, {}, asThisDevice());
}

/** The first page of them. */
export function listRooms(): Promise<RoomListing[]> {
  return requestJson("api/rooms");
}

export function fetchSite(): Promise<Site> {
  return requestJson("api/site");
}

/** It says who is asking, so that the wrong codes of others at this address do not count. */
export async function findRoom(code: string): Promise<RoomListing> {
  // With a slash or a dot in it, the request would reach some other route.
  if (/[^a-z\d]/i.test(code)) throw new Refusal("no_room", "", { key: NOT_A_CODE });
  const headers = { ...asThisDevice().headers, "x-token": storedToken(code) };
  return requestJson(`api/rooms/${encodeURIComponent(code)}`, undefined, { headers });
}

export function fetchCatalogue(): Promise<Catalogue> {
  return requestJson("api/tables");
}

export function tablePath({ table, route }: TableRoute, suffix = ""): string {
  return `api/tables/${encodeURIComponent(table)}${suffix}?${new URLSearchParams({ route })}`;
}

export function fetchBoard({ table, route, car, tyres }: BoardKey): Promise<Board> {
  const query = new URLSearchParams({ route, car, tyres: `${tyres}` });
  return requestJson(`api/records/${encodeURIComponent(table)}?${query}`, undefined, {
    ...asThisDevice(),
    ...longTimeout(),
  });
}

export function fetchOwnHistory(): Promise<PlayerHistory> {
  return requestJson("api/me", undefined, asThisDevice());
}

/** Puts the best laps from private rooms on the boards: this person's, or a guest's of theirs. */
export function publishLaps(guest: string, name?: string): Promise<null> {
  const query = new URLSearchParams({ guest, ...(name && { name }) });
  return requestJson(`api/me/public-laps?${query}`, {}, asThisDevice());
}

export function replayPath(id: string): string {
  return `api/replays/${encodeURIComponent(id)}`;
}

/** It is megabytes, which must not go on arriving once the next race has begun. */
export function fetchReplayData(id: string, unwanted: AbortSignal): Promise<Screening> {
  return requestJson(`${replayPath(id)}/screening`, undefined, timeout(LONG_TIMEOUT_MS, unwanted));
}

/** What went wrong, as a sentence. */
export function errorMessage(error: unknown): string {
  if (error instanceof PageError) return error.wording();
  return error instanceof Refusal ? refusalText(error) : t`The server cannot be reached.`;
}

export function checkTable(table: object, route: string): Promise<TableCheck> {
  return requestJson(`api/editor/check?${new URLSearchParams({ route })}`, table, longTimeout());
}

export function createTestDriveRoom(table: object, route: string): Promise<CreatedRoom> {
  const query = new URLSearchParams({ route });
  return requestJson(`api/editor/drive?${query}`, table, { ...asThisDevice(), ...longTimeout() });
}

export function importFile(
  file: File,
  options: { circuit?: string; faithful: string },
): Promise<ImportedTable> {
  const query = new URLSearchParams({
    name: file.name.replace(/\.\w+$/, "").slice(0, 64),
    ...options,
  });
  return requestJson(`api/editor/import?${query}`, undefined, {
    method: "POST",
    body: file,
    ...longTimeout(),
  });
}

export function fetchProps(): Promise<Props> {
  return requestJson("api/editor/props");
}

export function fetchTableFile<T>(name: string): Promise<T> {
  return requestJson(`api/tables/${encodeURIComponent(name)}/file`, undefined, longTimeout());
}

export function fetchTableSummary(name: string): Promise<TableSummary> {
  return requestJson(`api/tables/${encodeURIComponent(name)}/summary`, undefined, longTimeout());
}
