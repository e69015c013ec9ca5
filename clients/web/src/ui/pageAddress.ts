// Reads and changes the page's address. Only the query changes, so relative URLs work under any
// path.

import { signal } from "@preact/signals";

/** Which room the address names, if any, and how it is to be shown. */
export interface RoomAddress {
  code: string;
  watching?: boolean;
  /** A watching screen that the controllers look at, which shows their cars. */
  tv?: boolean;
  /** What a spectator sees: "director", "leader", "table", "drivers", or a car's name. */
  follow?: string;
  hideCode?: boolean;
  /** Whether people's reactions are hidden. */
  quiet?: boolean;
  /** A phone that is only a controller, for a race shown on another screen. */
  controllerOnly?: boolean;
  /** For a link to another screen. It is never read back, so it is not passed on from there. */
  lang?: string;
  /** Kept in the URL's fragment, which never reaches a server's logs. */
  password?: string;
}

function readAddress({ search, hash }: Pick<URL, "search" | "hash"> = location): RoomAddress {
  const query = new URLSearchParams(search);
  return {
    code: (query.get("room") ?? "").trim().toUpperCase(),
    watching: query.has("watch") || query.has("tv"),
    tv: query.has("tv"),
    follow: query.get("follow") ?? "",
    hideCode: query.has("hide"),
    quiet: query.has("quiet"),
    controllerOnly: query.has("pad"),
    password: new URLSearchParams(hash.slice(1)).get("password") ?? "",
  };
}

/** What someone has typed or pasted as a room's code, which may be a whole link. */
export function readTypedAddress(typed: string): RoomAddress {
  const [, search, hash = ""] = /(\?[^#\s]*\broom=[^#\s]*)(#\S*)?/.exec(typed) ?? [];
  return search ? readAddress({ search, hash }) : { code: typed.replace(/\s/g, "") };
}

export interface ReplayAddress {
  replay: string;
  /** The grid row to follow. */
  row?: number;
  /** The tick to open on, paused. */
  tick?: number;
  /** Where there is no `tick`, the race time to play from. */
  startSeconds?: number;
}

export function replayLink(to: ReplayAddress, page = location.origin + location.pathname): string {
  const parts = [
    `replay=${encodeURIComponent(to.replay)}`,
    to.tick !== undefined && `tick=${to.tick}`,
    to.row !== undefined && `car=${to.row}`,
    // not translated: part of a link
    to.startSeconds !== undefined && `at=${to.startSeconds.toFixed(1)}`,
  ];
  return `${page}?${parts.filter(Boolean).join("&")}`;
}

export function readReplayAddress(): ReplayAddress | null {
  const query = new URLSearchParams(location.search);
  const number = (key: string) => (query.has(key) ? Number(query.get(key)) || 0 : undefined);
  const replay = query.get("replay");
  if (!replay) return null;
  return { replay, row: number("car"), tick: number("tick"), startSeconds: number("at") };
}

export const address = signal(readAddress());

addEventListener("popstate", () => {
  address.value = readAddress();
});

export function roomLink(to: RoomAddress, page = location.origin + location.pathname): string {
  const parts = [
    `room=${encodeURIComponent(to.code)}`,
    to.tv ? "tv" : to.watching && "watch",
    to.follow && `follow=${encodeURIComponent(to.follow)}`,
    to.hideCode && "hide",
    to.quiet && "quiet",
    to.controllerOnly && "pad",
    to.lang && `lang=${to.lang}`,
  ];
  const fragment = to.password ? `#password=${encodeURIComponent(to.password)}` : "";
  return to.code ? `${page}?${parts.filter(Boolean).join("&")}${fragment}` : page;
}

export function navigate(to: RoomAddress): void {
  history.pushState(null, "", roomLink(to));
  address.value = readAddress();
}

/** Changes how this room is shown, without adding to the browser's history. */
export function updateAddress(changes: Partial<RoomAddress>): void {
  history.replaceState(null, "", roomLink({ ...address.value, ...changes }));
  address.value = readAddress();
}

/** A screen's query, such as `{ drive: "desk", route: "main" }`. "" gives a key with no value. */
export type Query = Record<string, string | undefined>;

export function queryLink(to: Query, page = location.origin + location.pathname): string {
  const parts = Object.entries(to).flatMap(([key, value]) =>
    value === undefined ? [] : value ? `${key}=${encodeURIComponent(value)}` : key,
  );
  return parts.length ? `${page}?${parts.join("&")}` : page;
}

/** Changes screen with no reload. With `replace`, Back skips the screen that is being left. */
export function goTo(to: Query, replace = false): void {
  if (replace) history.replaceState(history.state, "", queryLink(to));
  else history.pushState({ followsScreen: true }, "", queryLink(to));
  address.value = readAddress();
}

export function goHome(): void {
  navigate({ code: "" });
}

export function tournamentLink(id: string, page = location.origin + location.pathname): string {
  return `${page}?tournament=${encodeURIComponent(id)}`;
}

export function goToTournament(id: string, replace = false): void {
  goTo({ tournament: id, watch: address.peek().watching ? "" : undefined }, replace);
}
