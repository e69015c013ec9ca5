import { t } from "@lingui/core/macro";
import type { TeamStanding } from "../../../net/protocol";
import { teamTitle } from "../../../serverText/names";
import { listOf } from "../../format";
import { TeamBadge } from "../../widgets/TeamBadge";

/** The teams that have the most points. */
export function leadingTeams(teams: TeamStanding[]): TeamStanding[] {
  return teams.filter(({ points }) => points === teams[0]?.points);
}

/** Such as "Team Mint wins the cup!" */
export function teamHeadline(standings: TeamStanding[], prize: "cup" | "race"): string {
  const names = leadingTeams(standings).map(({ team }) => teamTitle(team));
  const [team = "", teams] = [names[0], listOf(names)];
  if (names.length > 1)
    return prize === "cup" ? t`${teams} share the cup!` : t`${teams} share the race!`;
  return prize === "cup" ? t`Team ${team} wins the cup!` : t`Team ${team} wins the race!`;
}

/** Each team's points, the leader first. It shows nothing where there are no teams. */
export function TeamScores({ teams, label }: { teams: TeamStanding[]; label: string }) {
  if (!teams.length) return null;
  const leading = leadingTeams(teams);
  return (
    <ol class={teams.length % 2 ? "team-scores" : "team-scores in-pairs"} aria-label={label}>
      {teams.map((each) => (
        <li key={each.team} class={leading.includes(each) ? "leading" : ""}>
          <TeamBadge team={each.team} named /> <b>{each.points}</b>
        </li>
      ))}
    </ol>
  );
}
