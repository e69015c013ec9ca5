// From the devices of everyone at this screen to their seats.

import { effect, signal } from "@preact/signals";
import type { Session } from "../net/session";
import { autoThrottle } from "../options";
import { recall, remember } from "../stored";
import { bindingOf } from "./bindings";
import { gamepads } from "./gamepads";
import { type Device, driveOf, type Intent, inputs, merged } from "./intent";
import { isPlainPress, keyboards } from "./keyboard";
import { Pacer } from "./pacer";
import { touchScreen } from "./touch";

const POLL_MS = 8;

/** The devices of the second, third and fourth player. The first has all the others. */
export const claimed = signal<string[]>(recall("sessionStorage", "devices", []));
effect(() => remember("sessionStorage", "devices", claimed.value));

export function devices(): Device[] {
  return [...keyboards(), ...gamepads(), touchScreen()];
}

function inMenu(): boolean {
  return document.querySelector("dialog[open]") !== null;
}

/** Sends each seat's controls, until the function that it returns is called. */
export function takeControls(session: Session, seats: number[], leading: boolean): () => void {
  const stop = new AbortController();
  const before = { respawn: 1, horn: 1 }; // a key still held from the last race does nothing
  const players = seats.map((seat) => ({ seat, pacer: new Pacer(), before }));
  const taken = claimed.peek().slice(0, seats.length - 1);

  const send = () => {
    if (document.hidden || inMenu() || session.pause.peek()) return; // silence hands the car to a bot
    const all = devices();
    for (const [n, player] of players.entries()) {
      const own = all.filter(({ id }) => (n ? id === taken[n - 1] : !taken.includes(id)));
      const intent: Intent = merged(own.map((device) => device.intent));
      const drive = driveOf(intent, autoThrottle.peek());
      if (player.pacer.due(drive, performance.now())) session.drive(player.seat, drive, leading);
      for (const type of ["respawn", "horn"] as const) {
        if (!intent[type] || player.before[type]) continue;
        const restart = type === "respawn" && session.restarts;
        session.send(restart ? { type: "restart" } : { type, seat: player.seat });
      }
      player.before = intent;
    }
  };
  const keepFromThePage = (event: KeyboardEvent) => {
    if (!inMenu() && isPlainPress(event) && bindingOf(event.code)) event.preventDefault();
  };

  const timer = setInterval(send, POLL_MS);
  inputs.addEventListener("change", send, stop);
  addEventListener("keydown", keepFromThePage, stop);
  addEventListener("keyup", keepFromThePage, stop);
  return () => {
    stop.abort();
    clearInterval(timer);
  };
}
