import { selectOrdinal, t } from "@lingui/core/macro";

/** Over the results of a race against bots. */
export function placeBanner(place: number): string {
  return place === 1
    ? t`You win!`
    : t`You came ${selectOrdinal(place, { one: "#st", two: "#nd", few: "#rd", other: "#th" })}`;
}
