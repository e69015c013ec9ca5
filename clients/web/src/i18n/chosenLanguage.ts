// Chooses the page's language, and fetches its catalogue.

import type { Messages } from "@lingui/core";
import { computed, signal } from "@preact/signals";
import { readStored, storedSignal, writeStored } from "../browserStorage";
import { activate } from "./i18n";
import {
  bestLanguage,
  browserTags,
  isRightToLeft,
  type Language,
  PSEUDO_LANGUAGE,
} from "./languages";

/** A link's `lang` lasts as long as its tab, and is not passed on to those whom the tab invites. */
const fromLink = signal(
  new URLSearchParams(location.search).get("lang") ?? readStored("sessionStorage", "language", ""),
);
writeStored("sessionStorage", "language", fromLink.value);
const fromMenu = storedSignal("language", "");

export const browserLanguage = bestLanguage(browserTags()) ?? "en";

/** Undefined while it is left to the browser. */
export const chosenLanguage = computed(() => bestLanguage([fromLink.value, fromMenu.value]));

/** Rejects, and changes nothing, if the catalogue cannot be fetched. */
export async function chooseLanguage(choice: Language | undefined): Promise<void> {
  await messagesOf(choice ?? browserLanguage);
  const url = new URL(location.href);
  if (url.searchParams.has("lang")) {
    url.searchParams.delete("lang");
    history.replaceState(history.state, "", url);
  }
  writeStored("sessionStorage", "language", "");
  fromMenu.value = choice ?? "";
  fromLink.value = "";
}

let lastAsked: Language | undefined;

export async function showLanguage(wanted: Language): Promise<void> {
  lastAsked = wanted;
  const messages = await messagesOf(wanted);
  if (lastAsked !== wanted) return;
  document.documentElement.lang = wanted;
  document.documentElement.dir = isRightToLeft(wanted) ? "rtl" : "ltr";
  activate(wanted, messages);
}

async function messagesOf(wanted: Language): Promise<Messages> {
  if (wanted !== PSEUDO_LANGUAGE) return (await import(`../locales/${wanted}.po`)).messages;
  return (await import("./pseudoLanguage")).pseudoMessages(await messagesOf("en"));
}
