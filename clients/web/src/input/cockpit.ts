import type { Session } from "../net/session";
import { Keyboard } from "./keyboard";
import { Pacer } from "./pacer";

const POLL_MS = 16;

/** Sends the keys to a seat. Returns the way to stop. */
export function takeControls(session: Session, seat: number): () => void {
  const stop = new AbortController();
  const pacer = new Pacer();
  const pressed = { respawn: false, horn: false };
  const send = () => {
    const drive = keyboard.drive();
    if (pacer.due(drive, performance.now())) session.drive(seat, drive, 0);
    for (const type of ["respawn", "horn"] as const) {
      if (keyboard.holds(type) && !pressed[type]) session.send({ type, seat });
      pressed[type] = keyboard.holds(type);
    }
  };
  const keyboard = new Keyboard(send, stop.signal);
  const timer = setInterval(send, POLL_MS);
  return () => {
    stop.abort();
    clearInterval(timer);
  };
}
