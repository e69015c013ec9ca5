import { device } from "./device";
import type {
  Board,
  Catalogue,
  CreatedRoom,
  Error as ErrorNotice,
  NewRoom,
  QuickMatch,
  RoomListing,
  Screening,
  Site,
  TableDrawing,
} from "./protocol";

const PATIENCE_MS = 5000;
const LONG_PATIENCE_MS = 60_000;

export interface Venue {
  table: string;
  route: string;
}

export interface BoardName extends Venue {
  car: string;
  tyres: boolean;
}

/** The server said no, and why. Any other error means that it could not be reached. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorNotice["code"],
    message: string,
  ) {
    super(message);
  }
}

/** For what the server may have to work out first. */
export function patiently(): RequestInit {
  return { signal: AbortSignal.timeout(LONG_PATIENCE_MS) };
}

export async function ask<T>(path: string, body?: object, more: RequestInit = {}): Promise<T> {
  const response = await fetch(path, {
    signal: AbortSignal.timeout(PATIENCE_MS),
    ...(body && {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    }),
    ...more,
  });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.code, answer.message);
  return answer;
}

export function openRoom(options: NewRoom): Promise<CreatedRoom> {
  return ask("api/rooms", options, patiently());
}

export function quickMatch(): Promise<QuickMatch> {
  return ask("api/quick", {});
}

export function listRooms(): Promise<RoomListing[]> {
  return ask("api/rooms");
}

export function fetchSite(): Promise<Site> {
  return ask("api/site");
}

export function findRoom(code: string): Promise<RoomListing> {
  return ask(`api/rooms/${encodeURIComponent(code)}`);
}

export function fetchCatalogue(): Promise<Catalogue> {
  return ask("api/tables");
}

export function tablePath({ table, route }: Venue, part = ""): string {
  return `api/tables/${encodeURIComponent(table)}${part}?${new URLSearchParams({ route })}`;
}

export function fetchTable(venue: Venue): Promise<TableDrawing> {
  return ask(tablePath(venue), undefined, patiently());
}

export function fetchBoard({ table, route, car, tyres }: BoardName): Promise<Board> {
  const query = new URLSearchParams({ route, car, tyres: `${tyres}` });
  return ask(`api/records/${encodeURIComponent(table)}?${query}`, undefined, {
    headers: { "x-device": device.value },
    ...patiently(),
  });
}

export function replayPath(id: string): string {
  return `api/replays/${encodeURIComponent(id)}`;
}

export function fetchScreening(id: string): Promise<Screening> {
  return ask(`${replayPath(id)}/screening`, undefined, patiently());
}

/** What went wrong, as a sentence. */
export function explain(problem: unknown): string {
  if (!(problem instanceof Refusal)) return "The server cannot be reached.";
  return `${problem.message.charAt(0).toUpperCase()}${problem.message.slice(1)}.`;
}
