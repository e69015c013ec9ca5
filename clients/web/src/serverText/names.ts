// The names and descriptions that the server sends in English, in the language that is shown.
// What a user or an operator wrote comes back as it is.

import type { MessageDescriptor } from "@lingui/core";
import { t } from "@lingui/core/macro";
import { language, translate } from "../i18n/i18n";
import { PHRASES, TEAMS } from "../net/protocol";
import { ownValue } from "../ownValue";
import { generatedLabel, isGenerated } from "../ui/generatedTables";
import {
  CAR_TEXTS,
  CUP_TEXTS,
  GENERATED_BLURBS,
  MODE_TEXTS,
  OPTION_TEXTS,
  PERSON_TEXTS,
  PHRASE_TEXTS,
  ROUND_TEXTS,
  SHIPPED_TABLES,
  TABLE_TEXTS,
  TEAM_TEXTS,
  UPLOAD_TEXTS,
} from "./shippedTexts";

function lookUp(texts: Record<string, MessageDescriptor>, english: string): string {
  const descriptor = ownValue(texts, english);
  return descriptor ? translate(descriptor) : english;
}

function tableText(table: string, english: string): string {
  return lookUp(SHIPPED_TABLES.includes(table) ? TABLE_TEXTS : UPLOAD_TEXTS, english);
}

/** A generated title is two English words drawn by lot, so other languages give a day or number. */
export function showsGeneratedTitles(): boolean {
  return language.value === "en";
}

export function tableTitle({ name, title }: { name: string; title: string }): string {
  return (!showsGeneratedTitles() && generatedLabel(name)) || tableText(name, title);
}

export function tableBlurb({ name, blurb }: { name: string; blurb: string }): string {
  if (!isGenerated(name)) return tableText(name, blurb);
  return blurb.replace(/\S.*?\.(?= |$)/g, (sentence) => lookUp(GENERATED_BLURBS, sentence));
}

/** A route's title without its table's. `table` is the table's name. */
export function routeName(table: string, title: string): string {
  // not translated: the title that the server gives an untitled route `main`, on any table
  return isGenerated(table) || title === "Main"
    ? lookUp(TABLE_TEXTS, title)
    : tableText(table, title);
}

export function carTitle({ name }: { name: string }): string {
  return lookUp(CAR_TEXTS, name);
}

export function carBlurb({ blurb }: { blurb: string }): string {
  return lookUp(CAR_TEXTS, blurb);
}

/** Either part of a mode's label. */
export function modeText(english: string): string {
  return lookUp(MODE_TEXTS, english);
}

export function modeTitle({ label }: { label: { title: string } }): string {
  return modeText(label.title);
}

export function optionTitle({ title }: { title: string }): string {
  return lookUp(OPTION_TEXTS, title);
}

export function optionAbout({ about }: { about: string }): string {
  return lookUp(OPTION_TEXTS, about);
}

export function phraseText(phrase: keyof typeof PHRASES): string {
  return lookUp(PHRASE_TEXTS, PHRASES[phrase]);
}

export function teamTitle(team: number): string {
  return lookUp(TEAM_TEXTS, TEAMS[team]?.name ?? "");
}

export function cupTitle({ title }: { title: string }): string {
  return lookUp(CUP_TEXTS, title);
}

export function roundTitle({ title }: { title: string }): string {
  const number = /^Round (\d+)$/.exec(title)?.[1];
  if (!number) return lookUp(ROUND_TEXTS, title);
  return t({ message: `Round ${number}`, context: "round", comment: "A tournament's round" });
}

/** The server stores a stand-in for a name that was erased, blocked or never given. */
export function personName(name: string): string {
  const number = /^Driver ([1-9]\d*)$/.exec(name)?.[1];
  if (!number) return lookUp(PERSON_TEXTS, name);
  return t({ message: `Driver ${number}`, comment: "In place of a name" });
}
