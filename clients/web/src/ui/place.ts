// Where in the site the page is. Only the query changes, so relative URLs hold under any path.

import { signal } from "@preact/signals";

export interface Place {
  code: string;
  watching: boolean;
}

function read(): Place {
  const query = new URLSearchParams(location.search);
  return { code: (query.get("room") ?? "").trim().toUpperCase(), watching: query.has("watch") };
}

export const place = signal(read());

addEventListener("popstate", () => {
  place.value = read();
});

export function linkTo({ code, watching }: Place): string {
  const query = code ? `?room=${encodeURIComponent(code)}${watching ? "&watch" : ""}` : "";
  return location.origin + location.pathname + query;
}

export function go(to: Place): void {
  history.pushState(null, "", linkTo(to));
  place.value = read();
}

export function goHome(): void {
  go({ code: "", watching: false });
}
