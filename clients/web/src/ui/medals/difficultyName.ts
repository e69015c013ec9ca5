import { msg } from "@lingui/core/macro";
import { translate } from "../../i18n/i18n";

const DIFFICULTIES = {
  gentle: msg({
    message: "Gentle",
    context: "route's difficulty",
    comment: "From easiest: Gentle, Easy, Fair, Hard, Fierce. Short",
  }),
  easy: msg({
    message: "Easy",
    context: "route's difficulty",
    comment: "From easiest: Gentle, Easy, Fair, Hard, Fierce. Short",
  }),
  fair: msg({
    message: "Fair",
    context: "route's difficulty",
    comment: "From easiest: Gentle, Easy, Fair, Hard, Fierce. Short",
  }),
  hard: msg({
    message: "Hard",
    context: "route's difficulty",
    comment: "From easiest: Gentle, Easy, Fair, Hard, Fierce. Short",
  }),
  fierce: msg({
    message: "Fierce",
    context: "route's difficulty",
    comment: "From easiest: Gentle, Easy, Fair, Hard, Fierce. Short",
  }),
};

/** How hard a route is, in one word. */
export function difficultyName(difficulty: keyof typeof DIFFICULTIES): string {
  return translate(DIFFICULTIES[difficulty]);
}
