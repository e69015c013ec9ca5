import { t } from "@lingui/core/macro";
import { useSite } from "../useServerData";

/** Without it, a server with `--no-recording` would seem to lose people's laps. */
export function NotRecorded() {
  if (useSite()?.recording !== false) return null;
  return (
    <p class="notice">{t`This server stores no laps, so it keeps no new medals or records.`}</p>
  );
}
