import { t } from "@lingui/core/macro";
import { TEAMS } from "../../net/protocol";
import { teamTitle } from "../../serverText/names";

/** A team's sign in its colour, and with `named` its name. It shows nothing where there are no teams. */
export function TeamBadge({ team, named }: { team: number | null | undefined; named?: boolean }) {
  const shown = TEAMS[team ?? -1];
  if (!shown) return null;
  const name = teamTitle(team as number);
  return (
    <span class="team-badge" title={t`Team ${{ team: name }}`}>
      <i style={{ color: shown.color }}>{shown.sign}</i>
      {named && ` ${name}`}
    </span>
  );
}
