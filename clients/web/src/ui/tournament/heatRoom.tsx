// What a heat's room shows of its bracket, and the ways back to that.

import { t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import { removeStored } from "../../browserStorage";
import type { Refusal } from "../../net/httpApi";
import { needsAnswer } from "../../net/privateBests";
import type { RoomInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { singleClick } from "../doubleClicks";
import { address, goToTournament, tournamentLink } from "../pageAddress";
import { useRequest } from "../useQueries";
import { findHeat, fullHeatTitle, stakesOf } from "./heatWording";
import { askTournament } from "./tournamentApi";

const RESULTS_MS = 10_000;
const QUESTION_MS = 25_000;
const REFUSAL_MS = 3000;
/** The key under which a tab notes the last heat that the bracket took it to. */
export const HEAT_ENTERED = "heat-entered";

/** The tournament's id if that room code is a heat's, and otherwise empty. */
export function tournamentOfHeat(code: string): string {
  return /^([A-Z]{8})R\d[A-Z]\d\d$/.exec(code)?.[1] ?? "";
}

function backToBracket(session: RoomSession, tournament: string): void {
  session.leave();
  goToTournament(tournament, true);
}

/** Once the results have been read, the bracket takes a driver on to their next race. */
export function useReturnToBracket(session: RoomSession, { tournament }: RoomInfo): void {
  const results = session.results.value;
  // While a result is provisional, the bracket would still show this heat as the one to go to.
  const over = results !== null && session.provisional.fateOf(results) === "stored";
  const isAsking = session.privateBests.latest.value.some(needsAnswer);
  useEffect(() => {
    if (!over || !tournament) return;
    const timer = setTimeout(
      () => backToBracket(session, tournament),
      isAsking ? QUESTION_MS : RESULTS_MS,
    );
    return () => clearTimeout(timer);
  }, [session, over, isAsking, tournament]);
}

/** A heat whose room is closed before its end is run again, and the bracket leads back to it. */
export function useBackToBracketIfClosed(code: string, ended: Refusal | null): void {
  const tournament = tournamentOfHeat(code);
  const closed = ["room_closed", "no_room", "bad_name"].includes(ended?.code ?? "");
  useEffect(() => {
    if (!closed || !tournament || address.peek().watching) return;
    removeStored("sessionStorage", HEAT_ENTERED);
    const timer = setTimeout(() => goToTournament(tournament, true), REFUSAL_MS);
    return () => clearTimeout(timer);
  }, [closed, tournament]);
}

/** Which heat this is, and who goes through. The room's own `message` says so only in English. */
export function HeatNotice({ room, tournament }: { room: RoomInfo; tournament: string }) {
  const { value: bracket } = useRequest(["heat-notice", room.code], () =>
    askTournament(tournament),
  );
  const placed = bracket && findHeat(bracket, room.code);
  if (!placed) return null;
  return (
    <p class="notice">
      <b>{fullHeatTitle(placed)}</b>
      <br />
      {stakesOf(placed, room.options.bots > 0)}
    </p>
  );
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
        {t`See the bracket`}
      </a>
    );
  return (
    <button
      type="button"
      class="primary big"
      onClick={singleClick(() => backToBracket(session, tournament))}
    >
      {t`On to the bracket`}
    </button>
  );
}
