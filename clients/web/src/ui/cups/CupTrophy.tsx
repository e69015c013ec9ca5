import { t } from "@lingui/core/macro";
import type { CupFinish } from "../../net/protocol";
import { ordinal } from "../format";
import { Trophy } from "../tournament/Trophy";
import "./cups.css";

const METALS = ["gold", "silver", "bronze"];

/** A trophy with the place on it, or the space for one. */
export function CupTrophy({ finish }: { finish: CupFinish | null }) {
  const metal = finish ? (METALS[finish.place - 1] ?? "tin") : "unwon";
  return (
    <span
      class={`cup-trophy is-${metal}`}
      role="img"
      aria-label={finish ? t`Best finish: ${{ place: ordinal(finish.place) }}` : t`No trophy yet`}
    >
      <Trophy />
      {finish && <b>{finish.place}</b>}
    </span>
  );
}
