// The ways from a heat's room back to its bracket.

import { useEffect } from "preact/hooks";
import type { RoomInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { singleClick } from "../doubleClicks";
import { goToTournament, tournamentLink } from "../pageAddress";

const RESULTS_MS = 10_000;

/** The tournament's id if that room code is a heat's, and otherwise empty. */
export function tournamentOfHeat(code: string): string {
  return /^([A-Z]{8})R\dH\d\d$/.exec(code)?.[1] ?? "";
}

function backToBracket(session: RoomSession, tournament: string): void {
  session.leave();
  goToTournament(tournament, true);
}

/** Once the results have been read, the bracket takes a driver on to their next race. */
export function useReturnToBracket(session: RoomSession, { tournament }: RoomInfo): void {
  const over = session.results.value !== null;
  useEffect(() => {
    if (!over || !tournament) return;
    const timer = setTimeout(() => backToBracket(session, tournament), RESULTS_MS);
    return () => clearTimeout(timer);
  }, [session, over, tournament]);
}

export function BracketButton({
  session,
  tournament,
}: {
  session: RoomSession;
  tournament: string;
}) {
  if (!session.results.value)
    return (
      <a class="button" href={`${tournamentLink(tournament)}&watch`} target="_blank" rel="noopener">
        See the bracket
      </a>
    );
  return (
    <button
      type="button"
      class="primary big"
      onClick={singleClick(() => backToBracket(session, tournament))}
    >
      On to the bracket
    </button>
  );
}
