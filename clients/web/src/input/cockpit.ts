import type { Session } from "../net/session";
import { Keyboard } from "./keyboard";
import { Pacer } from "./pacer";

const POLL_MS = 16;

/** Sends the keys to a seat. Returns the way to stop. */
export function takeControls(session: Session, seat: number): () => void {
  const stop = new AbortController();
  const pacer = new Pacer();
  let respawning = false;
  const send = () => {
    const drive = keyboard.drive();
    if (pacer.due(drive, performance.now())) session.drive(seat, drive, 0);
    if (keyboard.holds("respawn") && !respawning) session.send({ type: "respawn", seat });
    respawning = keyboard.holds("respawn");
  };
  const keyboard = new Keyboard(send, stop.signal);
  const timer = setInterval(send, POLL_MS);
  return () => {
    stop.abort();
    clearInterval(timer);
  };
}
