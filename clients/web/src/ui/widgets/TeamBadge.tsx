import { t } from "@lingui/core/macro";
import { TEAMS } from "../../net/protocol";

/** A team's sign in its colour, and with `named` its name. It shows nothing where there are no teams. */
export function TeamBadge({ team, named }: { team: number | null | undefined; named?: boolean }) {
  const shown = TEAMS[team ?? -1];
  if (!shown) return null;
  return (
    <span class="team-badge" title={t`Team ${{ team: shown.name }}`}>
      <i style={{ color: shown.color }}>{shown.sign}</i>
      {named && ` ${shown.name}`}
    </span>
  );
}
