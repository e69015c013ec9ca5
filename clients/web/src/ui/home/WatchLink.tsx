import { t } from "@lingui/core/macro";
import { type ReplayAddress, replayLink } from "../pageAddress";

/** A link to a replay. If that has been cleared away, it only keeps its column in line. */
export function WatchLink({ exists, ...to }: ReplayAddress & { exists: boolean }) {
  if (!exists)
    return (
      <span class="no-replay" aria-hidden="true">
        {t`Watch`}
      </span>
    );
  return (
    <a href={replayLink(to)} target="_blank" rel="noopener">
      {t`Watch`}
    </a>
  );
}
