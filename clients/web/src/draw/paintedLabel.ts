import { msg } from "@lingui/core/macro";
import { translate } from "../i18n/i18n";

const LABELS = new Map([
  ["ATLAS", msg({ message: "ATLAS", comment: "On a book's cover" })],
  ["DIARY", msg({ message: "DIARY", comment: "On a book's cover" })],
  ["NOTES", msg({ message: "NOTES", comment: "On a book's cover" })],
  ["POEMS", msg({ message: "POEMS", comment: "On a book's cover" })],
  ["RECIPES", msg({ message: "RECIPES", comment: "On a book's cover" })],
  ["STAMPS", msg({ message: "STAMPS", comment: "On the cover of an album of postage stamps" })],
  ["BIRDS", msg({ message: "BIRDS", comment: "On a book's cover" })],
  ["SUMS", msg({ message: "SUMS", comment: "On a school book's cover" })],
  ["MAPS", msg({ message: "MAPS", comment: "On a book's cover" })],
  ["FRENCH", msg({ message: "FRENCH", comment: "On a school book's cover: the language" })],
  ["BUBBLES", msg({ message: "BUBBLES", comment: "On a bottle of bubble bath" })],
  ["SHAMPOO", msg({ message: "SHAMPOO", comment: "On a bottle" })],
  // not translated: as a table's file has it
  [
    "SNAKES & LADDERS",
    msg({ message: "SNAKES & LADDERS", comment: "On the box of the board game" }),
  ],
  ["PIT", msg({ message: "PIT", comment: "Painted on the road at the pit lane" })],
  ["STICKY", msg({ message: "STICKY", comment: "Painted on a slow stretch of road" })],
]);

/** Words that a table's file has painted on a prop or the road. An author's own stay as they are. */
export function paintedLabel(label: string): string {
  const known = LABELS.get(label);
  return known ? translate(known) : label;
}
