import { computed, effect } from "@preact/signals";
import { browserLanguage, chosenLanguage, showLanguage } from "../i18n/chosenLanguage";
import { address } from "./pageAddress";

/** The queries of the editor, the console and the API's page. */
const ONLY_IN_ENGLISH = ["edit", "admin", "docs"];
const RETRY_MS = 3000;

const wanted = computed(() => {
  address.value; // it changes with the query
  const query = new URLSearchParams(location.search);
  if (ONLY_IN_ENGLISH.some((screen) => query.has(screen))) return "en";
  return chosenLanguage.value ?? browserLanguage;
});

/** Keeps the page in the right language. Resolves once there is a catalogue to draw with. */
export async function followLanguage(): Promise<void> {
  // A browser remembers a script that failed, so only a reload tries it again.
  await showLanguage(wanted.peek())
    .catch(() => showLanguage("en"))
    .catch(() => new Promise(() => setTimeout(() => location.reload(), RETRY_MS)));
  effect(() => void showLanguage(wanted.value).catch(console.error));
}
