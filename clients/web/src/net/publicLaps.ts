// What the people at this browser have said about putting laps from private rooms on the boards.
// A guest goes by their name, and the browser's own person by the empty name.

import { storedSignal } from "../browserStorage";
import { publishLaps } from "./httpApi";

const MOST_ANSWERS = 50;

const answers = storedSignal<[guest: string, yes: boolean][]>("public-laps", []);

/** Undefined until they have been asked. */
export function answerAboutLaps(guest: string): boolean | undefined {
  return answers.value.find(([name]) => name === guest)?.[1];
}

/** A yes is remembered only once the laps that they have so far are on the boards. */
export async function setAnswerAboutLaps(
  guest: string,
  yes: boolean,
  name?: string,
): Promise<void> {
  if (yes) await publishLaps(guest, name);
  const others = answers.value.filter(([name]) => name !== guest);
  const own = others.filter(([name]) => !name);
  const guests = others.filter(([name]) => name).slice(-MOST_ANSWERS);
  answers.value = [...own, ...guests, [guest, yes]];
}

/** For when another person takes this browser over. The last one's yes must not speak for them. */
export function forgetAnswersAboutLaps(): void {
  answers.value = [];
}
