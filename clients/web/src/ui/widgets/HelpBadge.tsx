import { t } from "@lingui/core/macro";

/** Marks a result that steering help had a part in. */
export function HelpBadge({ assisted }: { assisted?: boolean }) {
  if (!assisted) return null;
  return (
    <span class="badge" title={t`Steering help was on`}>
      {t({
        message: "Help",
        context: "steering help",
        comment: "A small badge on a result that had steering help",
      })}
    </span>
  );
}
