import { msg } from "@lingui/core/macro";
import { translate } from "../i18n/i18n";

const LABELS = new Map([
  ["ATLAS", msg({ message: "ATLAS", comment: "On a book's cover" })],
  ["DIARY", msg({ message: "DIARY", comment: "On a book's cover" })],
  ["NOTES", msg({ message: "NOTES", comment: "On a book's cover" })],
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
