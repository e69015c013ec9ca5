// Where in the site the page is. Only the query changes, so relative URLs hold under any path.

import { signal } from "@preact/signals";

export interface Place {
  code: string;
  watching?: boolean;
  /** What a spectator sees: "leader", "table", "drivers", or a car's name. */
  follow?: string;
  hideCode?: boolean;
  /** A phone that is only a controller, for a race shown on another screen. */
  pad?: boolean;
  /** In the fragment, which never reaches a server's logs. */
  password?: string;
}

function read(): Place {
  const query = new URLSearchParams(location.search);
  return {
    code: (query.get("room") ?? "").trim().toUpperCase(),
    watching: query.has("watch"),
    follow: query.get("follow") ?? "",
    hideCode: query.has("hide"),
    pad: query.has("pad"),
    password: new URLSearchParams(location.hash.slice(1)).get("password") ?? "",
  };
}

export interface Screen {
  replay: string;
  /** The grid row to follow, and the race time to start from. */
  car?: number;
  at?: number;
}

export function replayLink({ replay, car, at }: Screen): string {
  const lap = car === undefined ? "" : `&car=${car}&at=${(at ?? 0).toFixed(1)}`;
  return `${location.origin}${location.pathname}?replay=${encodeURIComponent(replay)}${lap}`;
}

export function replayAsked(): Screen | null {
  const query = new URLSearchParams(location.search);
  const number = (key: string) => (query.has(key) ? Number(query.get(key)) || 0 : undefined);
  const replay = query.get("replay");
  return replay ? { replay, car: number("car"), at: number("at") } : null;
}

export const place = signal(read());

addEventListener("popstate", () => {
  place.value = read();
});

export function linkTo(to: Place, page = location.origin + location.pathname): string {
  const parts = [
    `room=${encodeURIComponent(to.code)}`,
    to.watching && "watch",
    to.follow && `follow=${encodeURIComponent(to.follow)}`,
    to.hideCode && "hide",
    to.pad && "pad",
  ];
  const fragment = to.password ? `#password=${encodeURIComponent(to.password)}` : "";
  return to.code ? `${page}?${parts.filter(Boolean).join("&")}${fragment}` : page;
}

export function go(to: Place): void {
  history.pushState(null, "", linkTo(to));
  place.value = read();
}

/** Changes how this room is seen, leaving the back button alone. */
export function adjust(changes: Partial<Place>): void {
  history.replaceState(null, "", linkTo({ ...place.value, ...changes }));
  place.value = read();
}

export function goHome(): void {
  go({ code: "" });
}
