import { t } from "@lingui/core/macro";
import { percent } from "../format";

/** Says how much of a person's race a bot drove, if it drove any. */
export function StandIn({ share }: { share: number }) {
  if (share <= 0) return null;
  const driven = percent(Math.max(share, 0.01));
  return (
    <span class="badge" title={t`A bot drove ${{ percent: driven }} of this car's race`}>
      {t({
        message: `Bot ${{ percent: driven }}`,
        comment: "A small badge: how much of a race a bot drove",
      })}
    </span>
  );
}
