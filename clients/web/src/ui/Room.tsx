import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { explain } from "../net/api";
import type { RoomInfo } from "../net/protocol";
import type { Session } from "../net/session";
import { Lobby } from "./lobby/Lobby";
import { place } from "./place";
import { RaceScreen } from "./race/RaceScreen";

const TOAST_MS = 4000;
/** A screen that only watches has nobody to press a button, so it moves on by itself. */
const WATCHED_RESULTS_MS = 20_000;

export function Room({ session, room }: { session: Session; room: RoomInfo }) {
  const race = session.race.value;
  const dismissed = useSignal(0);
  // Someone who arrives between races wants the lobby, and not the end of a race they missed.
  const witnessed = useRef(0);
  if (race && room.phase === "racing") witnessed.current = race.number;
  const showResults =
    session.results.value && witnessed.current === race?.number && dismissed.value !== race.number;
  const toLobby = () => {
    dismissed.value = race?.number ?? 0;
  };
  useEffect(() => {
    const unattended = showResults && place.value.watching;
    const timer = unattended ? setTimeout(toLobby, WATCHED_RESULTS_MS) : undefined;
    return () => clearTimeout(timer);
  });
  return (
    <>
      {race && (room.phase === "racing" || showResults) ? (
        <RaceScreen key={race.number} session={session} race={race} toLobby={toLobby} />
      ) : (
        <Lobby session={session} room={room} />
      )}
      <Toast session={session} />
    </>
  );
}

function Toast({ session }: { session: Session }) {
  const complaint = session.complaint.value;
  useEffect(() => {
    const timer = setTimeout(() => {
      session.complaint.value = null;
    }, TOAST_MS);
    return () => clearTimeout(timer);
  }, [complaint, session]);
  const text = session.online.value ? complaint && explain(complaint) : "Reconnecting…";
  return <div role="status">{text && <p class="toast">{text}</p>}</div>;
}
