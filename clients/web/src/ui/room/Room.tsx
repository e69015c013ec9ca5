import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { readStored, writeStored } from "../../browserStorage";
import type { RoomInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { wakeSound } from "../../sound/synth";
import { Lobby } from "../lobby/Lobby";
import { address } from "../pageAddress";
import { RaceScreen } from "../race/RaceScreen";
import { ResultsScreen } from "../race/results/ResultsScreen";
import { useReturnToBracket } from "../tournament/heatRoom";
import { rememberRaced, useTables } from "../uploadedTables";
import { ReactionFeed } from "./Reactions";
import { RoomButtons } from "./RoomButtons";
import { RoomNotices } from "./RoomNotices";
import { useWakeLock } from "./useWakeLock";

/** A room that has been joined: its lobby or its race, with any notice on top. */
export function Room({ session, room }: { session: RoomSession; room: RoomInfo }) {
  const race = session.race.value;
  const { showResults, backToLobby } = useResults(session, room);
  const { watching } = address.value;
  const raced = useTables(race?.table).find(({ name }) => name === race?.table);
  useEffect(() => raced && rememberRaced(raced), [raced]);
  useWakeLock();
  useReturnToBracket(session, room);
  useEffect(() => {
    if (watching) wakeSound();
  }, [watching]);
  return (
    <div class={session.online.value ? "room" : "room offline"}>
      {race && (room.phase === "racing" || showResults) ? (
        <RaceScreen
          key={race.number}
          session={session}
          room={room}
          race={race}
          buttons={<RoomButtons session={session} room={room} />}
          end={(ending) => <ResultsScreen {...{ session, room, race, backToLobby }} {...ending} />}
        />
      ) : (
        <Lobby session={session} room={room} />
      )}
      <ReactionFeed session={session} />
      <RoomNotices session={session} />
    </div>
  );
}

/**
 * Results are for those who saw the race or were in it, until they move on, reload or no reload.
 * Someone who arrives between races wants the lobby.
 */
function useResults(session: RoomSession, room: RoomInfo) {
  const number = session.race.value?.number ?? 0;
  const [seenKey, leftKey] = [`race-seen.${room.code}`, `results-left.${room.code}`];
  const left = useSignal(readStored("sessionStorage", leftKey, 0));
  if (room.phase === "racing") writeStored("sessionStorage", seenKey, number);
  const involved =
    readStored("sessionStorage", seenKey, 0) === number || session.ownRows.value.length > 0;
  return {
    showResults: Boolean(session.results.value) && involved && left.value !== number,
    backToLobby() {
      left.value = number;
      writeStored("sessionStorage", leftKey, number);
    },
  };
}
