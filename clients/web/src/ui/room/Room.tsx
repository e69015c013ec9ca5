import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { readStored, writeStored } from "../../browserStorage";
import type { RoomInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { wakeSound } from "../../sound/synth";
import { Lobby } from "../lobby/Lobby";
import { address } from "../pageAddress";
import { RaceScreen } from "../race/RaceScreen";
import { useReturnToBracket } from "../tournament/heatRoom";
import { rememberRaced, useTables } from "../uploadedTables";
import { ReactionFeed } from "./Reactions";
import { useWakeLock } from "./useWakeLock";

const TOAST_MS = 4000;
const ANNOUNCEMENT_MS = 20_000;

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
          backToLobby={backToLobby}
        />
      ) : (
        <Lobby session={session} room={room} />
      )}
      <ReactionFeed session={session} />
      <Toast session={session} />
      <Announcement session={session} />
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

function Announcement({ session }: { session: RoomSession }) {
  const text = session.announcement.value;
  const dismiss = () => {
    session.announcement.value = null;
  };
  useEffect(() => {
    const timer = setTimeout(dismiss, ANNOUNCEMENT_MS);
    return () => clearTimeout(timer);
  }, [text]);
  if (!text) return null;
  return (
    <div class="notice announcement small-buttons" role="alert">
      <p>{text}</p>
      <button type="button" onClick={dismiss}>
        OK
      </button>
    </div>
  );
}

function Toast({ session }: { session: RoomSession }) {
  const toast = session.toast.value;
  useEffect(() => {
    const timer = setTimeout(() => {
      session.toast.value = null;
    }, TOAST_MS);
    return () => clearTimeout(timer);
  }, [toast, session]);
  return (
    <div role="status">
      {!session.online.value && <p class="reconnecting">Reconnecting…</p>}
      {toast && (
        <p class="toast">
          {toast.name && <bdi>{toast.name}</bdi>} {toast.text}
        </p>
      )}
    </div>
  );
}
