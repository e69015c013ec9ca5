// What Lingui's macros call. It differs from Lingui's own object in two ways: a component that
// shows a text is drawn again when the language changes, and a value is never read as part of the
// message, nor allowed to turn its direction.

import { type MessageDescriptor, type Messages, setupI18n } from "@lingui/core";
import { computed, signal } from "@preact/signals";
import { browserTags, isRightToLeft, type Language } from "./languages";

/** Hebrew, Arabic and their neighbours, and the characters that force a direction. */
const MAY_TURN_TEXT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f\u202a-\u202e\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const VALUE_TAG = /<([a-z]\w*)\/>/gi;

const lingui = setupI18n();

/** The language whose catalogue is in use. */
export const language = signal<Language>("en");
/** What to give `Intl`, so that dates and numbers are in the language that is shown. */
export const locale = computed(() => localeOf(language.value));

export function activate(next: Language, messages: Messages): void {
  lingui.loadAndActivate({ locale: next, locales: localeOf(next), messages });
  language.value = next;
}

/** The browser's own region is kept, so that English in Britain has the day before the month. */
function localeOf(shown: Language): string {
  // Only so much of the tag, since `Intl` throws at some that browsers give, such as "en-US@posix".
  const withRegion = new RegExp(`^${shown}-([A-Z]{2}|\\d{3})\\b`, "i");
  const regional = browserTags()
    .map((tag) => withRegion.exec(tag)?.[0])
    .find(Boolean);
  // Cars' numbers and rooms' codes have Latin digits in every language, and so all numbers do.
  return new Intl.Locale(regional ?? shown, { numberingSystem: "latn" }).toString();
}

/** Keeps a name in one direction from scrambling a sentence in the other. */
export function isolated(text: string): string {
  // A translation that is all values, such as "table: route", has no letter to show its direction.
  if (isRightToLeft(language.value) && text.startsWith("\u2068")) return `\u2067${text}\u2069`;
  return isRightToLeft(language.value) || MAY_TURN_TEXT.test(text) ? `\u2068${text}\u2069` : text;
}

/** A translation with its numbers filled in, and a tag such as `<name/>` for each other value. */
export function withValueTags({ values = {}, ...descriptor }: MessageDescriptor): string {
  const tags = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === "number" ? value : `<${name}/>`,
  ]);
  language.value; // reading it subscribes the component that is being drawn
  return lingui._({ ...descriptor, values: Object.fromEntries(tags) });
}

/** The text of a descriptor made by `msg`, in the language that is shown. */
export function translate(descriptor: MessageDescriptor, values = descriptor.values): string {
  return withValueTags({ ...descriptor, values }).replace(VALUE_TAG, (_, name) =>
    isolated(String(values?.[name] ?? "")),
  );
}

export const i18n = { _: translate };
