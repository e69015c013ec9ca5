// Numbers, times and lists in the language that is shown.

import { formats } from "@lingui/core";
import { selectOrdinal } from "@lingui/core/macro";
import { isolated, locale } from "../i18n/i18n";

/** With exactly so many decimals, and the language's own point or comma. */
export function decimal(value: number, decimals: number): string {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return formats.number(locale.value, value, { ...digits, useGrouping: false });
}

/** 0.25 as 25%. */
export function percent(share: number, decimals = 0): string {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return formats.number(locale.value, share, { ...digits, style: "percent" });
}

/** 83.456 seconds as 1:23.456, cut to the given number of decimals. */
export function clockTime(seconds: number | null | undefined, decimals = 3): string {
  if (seconds === null || seconds === undefined) return "–";
  const thousandths = Math.max(Math.round(seconds * 1000), 0);
  const rest = Math.floor((thousandths % 60000) / 10 ** (3 - decimals)) / 10 ** decimals;
  return `${Math.floor(thousandths / 60000)}:${rest < 10 ? "0" : ""}${decimal(rest, decimals)}`;
}

/** A place that stands by itself. In a sentence, use `selectOrdinal`, so that it can agree. */
export function ordinal(place: number): string {
  return selectOrdinal(place, { one: "#st", two: "#nd", few: "#rd", other: "#th" });
}

/** What comes before and after the digits of `ordinal`, for drawing them larger. */
export function aroundOrdinal(place: number): [before: string, after: string] {
  const [before = "", after = ""] = ordinal(place).split(String(place));
  return [before, after];
}

/** "A, B and C", or with "unit", "A, B, C". */
export function listOf(
  items: string[],
  type: "conjunction" | "disjunction" | "unit" = "conjunction",
): string {
  return new Intl.ListFormat(locale.value, { type }).format(items.map(isolated));
}

/** A gap in seconds, such as +0.25 or −1.10. */
export function signedSeconds(seconds: number): string {
  return `${seconds < 0 ? "−" : "+"}${decimal(Math.abs(seconds), 2)}`;
}

/** A day, from seconds since 1970. */
export function shortDate(seconds: number, more?: Intl.DateTimeFormatOptions): string {
  const date = new Date(seconds * 1000);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return formats.date(locale.value, date, { day: "numeric", month: "short", year, ...more });
}

export function dateAndTime(seconds: number, timeZone?: string): string {
  return shortDate(seconds, { hour: "numeric", minute: "2-digit", timeZone });
}
