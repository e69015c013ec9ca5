import { msg } from "@lingui/core/macro";
import { translate } from "../i18n/i18n";

const NAMES = {
  road: msg({ message: "Road", context: "tyres", comment: "Ordinary tyres, for any ground" }),
  slick: msg({
    message: "Slick",
    context: "tyres",
    comment: "Smooth racing tyres, for hard ground",
  }),
  rally: msg({ message: "Rally", context: "tyres", comment: "Knobbly tyres, for loose ground" }),
};

/** A kind of tyres as a label that stands by itself, never as part of a sentence. */
export function tyreName(tyres: keyof typeof NAMES): string {
  return translate(NAMES[tyres]);
}
