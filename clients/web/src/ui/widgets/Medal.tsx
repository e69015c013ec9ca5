import { msg } from "@lingui/core/macro";
import { translate } from "../../i18n/i18n";
import type { Medals } from "../../net/protocol";

export const MEDALS = ["gold", "silver", "bronze"] as const;

const WORDS = {
  gold: {
    name: msg`gold medal`,
    initial: msg({
      message: "G",
      context: "gold medal",
      comment: "One character on the medal, unlike the other two medals'",
    }),
  },
  silver: {
    name: msg`silver medal`,
    initial: msg({
      message: "S",
      context: "silver medal",
      comment: "One character on the medal, unlike the other two medals'",
    }),
  },
  bronze: {
    name: msg`bronze medal`,
    initial: msg({
      message: "B",
      context: "bronze medal",
      comment: "One character on the medal, unlike the other two medals'",
    }),
  },
};

/** A medal, marked with its initial so that it is not told by colour alone. */
export function Medal({ medal }: { medal: keyof Medals | null | undefined }) {
  if (!medal) return null;
  return (
    <i class={`medal ${medal}`} role="img" aria-label={translate(WORDS[medal].name)}>
      {translate(WORDS[medal].initial)}
    </i>
  );
}
