import { Listeners } from "../listeners";
import type { RoomSession } from "../net/roomSession";
import { autoThrottle } from "../settings";
import { type ActionLevels, driveOf, inputEvents, mergeActions } from "./actions";
import { allDevices, guestDeviceIds } from "./devices";
import { DriveRateLimiter } from "./driveRateLimiter";
import { bindingOf } from "./keyBindings";
import { hasNoModifier } from "./keyboard";

const POLL_MS = 8;

function inMenu(): boolean {
  return document.querySelector("dialog[open]") !== null;
}

/** Sends each seat's controls, until the function that it returns is called. */
export function sendControls(session: RoomSession, seats: number[], leading: boolean): () => void {
  const listeners = new Listeners();
  const previous = { respawn: 1, horn: 1, item: 1 }; // a key still held from the last race does nothing
  const players = seats.map((seat) => ({ seat, limiter: new DriveRateLimiter(), previous }));
  const taken = guestDeviceIds(seats.length);

  const send = () => {
    // When drives stop coming, the server hands the car to a bot.
    if (document.hidden || inMenu() || session.pause.peek()) return;
    const all = allDevices();
    for (const [n, player] of players.entries()) {
      const own = all.filter(({ id }) => (n ? id === taken[n - 1] : !taken.includes(id)));
      const actions: ActionLevels = mergeActions(own.map((device) => device.actions));
      const drive = driveOf(actions, autoThrottle.peek());
      if (player.limiter.shouldSend(drive, performance.now()))
        session.sendDrive(player.seat, drive, leading);
      for (const type of ["respawn", "horn", "item"] as const) {
        if (!actions[type] || player.previous[type]) continue;
        if (type === "respawn" && session.againstClock) session.restart(player.seat);
        else session.send({ type: type === "item" ? "use_item" : type, seat: player.seat });
      }
      player.previous = actions;
    }
  };
  const preventBrowserDefault = (event: KeyboardEvent) => {
    if (!inMenu() && hasNoModifier(event) && bindingOf(event.code)) event.preventDefault();
  };

  listeners.every(POLL_MS, send);
  listeners.add(inputEvents, "change", send);
  listeners.add(window, "keydown", preventBrowserDefault);
  listeners.add(window, "keyup", preventBrowserDefault);
  return listeners.removeAll;
}
