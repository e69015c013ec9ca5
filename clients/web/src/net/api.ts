import type {
  Catalogue,
  CreatedRoom,
  Error as ErrorNotice,
  NewRoom,
  QuickMatch,
  RoomListing,
  Site,
  TableDrawing,
} from "./protocol";

const PATIENCE_MS = 5000;

/** The server said no, and why. Any other error means that it could not be reached. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorNotice["code"],
    message: string,
  ) {
    super(message);
  }
}

async function ask<T>(path: string, body?: object): Promise<T> {
  const response = await fetch(path, {
    signal: AbortSignal.timeout(PATIENCE_MS),
    ...(body && {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    }),
  });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.code, answer.message);
  return answer;
}

export function openRoom(options: NewRoom): Promise<CreatedRoom> {
  return ask("api/rooms", options);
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

export function fetchTable(name: string): Promise<TableDrawing> {
  return ask(`api/tables/${encodeURIComponent(name)}`);
}

/** What went wrong, as a sentence. */
export function explain(problem: unknown): string {
  if (!(problem instanceof Refusal)) return "The server cannot be reached.";
  return `${problem.message.charAt(0).toUpperCase()}${problem.message.slice(1)}.`;
}
