import type { GhostLap } from "../../net/protocol";

export const RIVAL_GHOST_COLOR = "#ff9ad5";
const MEDAL_LOOKS = {
  gold: { color: "#ffd23f", label: "Gold" },
  silver: { color: "#dfe4f2", label: "Silver" },
  bronze: { color: "#f0a96f", label: "Bronze" },
};

/** What a ghost is painted and called. */
export function ghostLook({ kind, medal, name }: Pick<GhostLap, "kind" | "medal" | "name">) {
  if (kind === "medal" && medal) return MEDAL_LOOKS[medal];
  if (kind === "best") return { color: "#7fd0ff", label: "Best" };
  if (kind === "record") return { color: "#ffd23f", label: "Record" };
  return { color: RIVAL_GHOST_COLOR, label: name || "Challenger" };
}
