import { msg, t } from "@lingui/core/macro";
import { translate } from "../../i18n/i18n";
import type { GhostLap } from "../../net/protocol";
import { personName } from "../../serverText/names";

export const RIVAL_GHOST_COLOR = "#ff9ad5";
const MEDAL_LOOKS = {
  gold: { color: "#ffd23f", label: msg({ message: "Gold", comment: "A medal" }) },
  silver: { color: "#dfe4f2", label: msg({ message: "Silver", comment: "A medal" }) },
  bronze: { color: "#f0a96f", label: msg({ message: "Bronze", comment: "A medal" }) },
};

/** What a ghost is painted and called. */
export function ghostLook({ kind, medal, name }: Pick<GhostLap, "kind" | "medal" | "name">) {
  if (kind === "medal" && medal) {
    const { color, label } = MEDAL_LOOKS[medal];
    return { color, label: translate(label) };
  }
  if (kind === "best")
    return {
      color: "#7fd0ff",
      label: t({
        message: "Best",
        context: "ghost",
        comment: "The tag on the ghost of one's own best lap",
      }),
    };
  if (kind === "record")
    return {
      color: "#ffd23f",
      label: t({
        message: "Record",
        context: "ghost",
        comment: "The tag on the ghost of the record lap",
      }),
    };
  return {
    color: RIVAL_GHOST_COLOR,
    label:
      (name && personName(name)) ||
      t({ message: "Challenger", comment: "The tag on the ghost of whoever sent a challenge" }),
  };
}
