// The tables that the server generates: one for each day, and surprises.

import { t } from "@lingui/core/macro";
import { locale } from "../i18n/i18n";
import { asThisDevice, longTimeout, requestJson } from "../net/httpApi";
import type { Daily, Day, TableSummary } from "../net/protocol";

const DAY_MS = 24 * 3600_000;

export function fetchDaily(): Promise<Daily> {
  return requestJson("api/daily", undefined, { ...asThisDevice(), ...longTimeout() });
}

export function fetchDay(date: string): Promise<Day> {
  return requestJson(`api/daily/${date}`, undefined, { ...asThisDevice(), ...longTimeout() });
}

export function makeSurprise(): Promise<TableSummary> {
  return requestJson("api/surprises", {}, { ...asThisDevice(), ...longTimeout() });
}

/** Whether the text is a real day, as YYYY-MM-DD. */
export function isDate(text: string): boolean {
  return (
    /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) && addDays(text, 0) === text
  );
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

/** In the reader's own style. It is a day in UTC, so it must not move with their time zone. */
export function dayInWords(date: string, weekday?: "short"): string {
  const year = date.startsWith(`${new Date().getUTCFullYear()}`) ? undefined : "numeric";
  const style = { weekday, day: "numeric", month: "short", year, timeZone: "UTC" } as const;
  return new Intl.DateTimeFormat(locale.value, style).format(new Date(date));
}

export function dailyName(date: string): string {
  return `daily-${date}`;
}

/** Undefined unless it is a day's table. */
export function dateOf(table: string): string | undefined {
  const date = table.slice(-10);
  return table === dailyName(date) && isDate(date) ? date : undefined;
}

export function isSurprise(table: string): boolean {
  return /^surprise-\d+$/.test(table);
}

export function isGenerated(table: string): boolean {
  return isSurprise(table) || dateOf(table) !== undefined;
}

/** What to call a generated table where its title is not at hand. Undefined for any other. */
export function generatedLabel(table: string): string | undefined {
  const date = dateOf(table);
  if (date) return t`Table of the day, ${{ day: dayInWords(date) }}`;
  const number = table.split("-")[1] ?? "";
  return isSurprise(table) ? t`Surprise table ${number}` : undefined;
}
