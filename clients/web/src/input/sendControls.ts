import { startDriving, stopDriving } from "../access/carOrMenus";
import { Listeners } from "../listeners";
import type { RoomSession } from "../net/roomSession";
import { autoThrottle } from "../settings";
import { type ActionLevels, actionLevels, driveOf, inputEvents, mergeActions } from "./actions";
import { allDevices, guestDeviceIds } from "./devices";
import { DriveRateLimiter } from "./driveRateLimiter";
import { bindingOf } from "./keyBindings";
import { hasNoModifier } from "./keyboard";
import { inMenu } from "./onPress";
import { screenTurn } from "./screenTurn";
import { StickDriver } from "./stickDriver";
import { stickAngle, usingStick } from "./touch";

const POLL_MS = 8;

/** One person at this screen, who has a car in the race. */
class Player {
  private readonly limiter = new DriveRateLimiter();
  private readonly stick: StickDriver;
  private previous = actionLevels(() => 1); // a key still held from the last race does nothing

  constructor(
    private readonly session: RoomSession,
    private readonly seat: number,
    private readonly row: number,
  ) {
    this.stick = new StickDriver(row);
  }

  sendDrive(actions: ActionLevels, hasStick: boolean, leading: boolean): void {
    const [{ session, seat }, nowMs] = [this, performance.now()];
    const pressed = driveOf(actions, autoThrottle.peek());
    // A phone's owner may be steering with a pad, which then has the car to itself.
    const byStick = hasStick && !pressed.steer && !actions.throttle;
    const drive = byStick ? this.stickDrive(actions, nowMs) : pressed;
    if (!this.limiter.shouldSend(drive, nowMs)) return;
    const tick = session.sendDrive(seat, drive, leading || hasStick);
    if (tick) this.stick.noteSent({ seat, tick, drive });
  }

  /** Acts on each button that has just gone down. */
  sendPresses(actions: ActionLevels): void {
    const { session, seat, previous } = this;
    const justPressed = actionLevels((action) => actions[action] > 0 && !previous[action]);
    this.previous = actions;
    if (justPressed.respawn && session.againstClock) session.restart(seat);
    else if (justPressed.respawn) session.send({ type: "respawn", seat });
    if (justPressed.item) session.send({ type: "use_item", seat });
    if (justPressed.horn) session.send({ type: "horn", seat });
    if (justPressed.flash) session.send({ type: "flash", seat });
    if (justPressed.accept_help && session.help.offers.peek().includes(seat))
      session.help.choose(seat, true);
  }

  private stickDrive(actions: ActionLevels, nowMs: number) {
    const [angle, { frames }] = [stickAngle.peek(), this.session];
    const thumb = {
      aim: angle === null ? null : angle - screenTurn(this.row, nowMs),
      brake: actions.brake > 0,
      handbrake: actions.handbrake > 0,
    };
    return this.stick.drive(thumb, frames.newest, frames.clock.arrivalTick(nowMs), nowMs);
  }
}

/** Sends each seat's controls, until the function that it returns is called. */
export function sendControls(session: RoomSession, seats: number[], leading: boolean): () => void {
  const listeners = new Listeners();
  const players = seats.map((seat, n) => {
    const row = session.rowsBySeat.peek()[n] ?? -1;
    return row < 0 ? null : new Player(session, seat, row);
  });
  const taken = guestDeviceIds(seats.length);

  const send = () => {
    // When drives stop coming, the server hands the car to a bot.
    if (document.hidden || inMenu() || session.pause.peek()) return;
    const all = allDevices();
    for (const [n, player] of players.entries()) {
      const own = all.filter(({ id }) => (n ? id === taken[n - 1] : !taken.includes(id)));
      const actions = mergeActions(own.map((device) => device.actions));
      const hasStick = usingStick.peek() && own.some(({ id }) => id === "touch");
      player?.sendDrive(actions, hasStick, leading);
      player?.sendPresses(actions);
    }
  };
  const preventBrowserDefault = (event: KeyboardEvent) => {
    if (!inMenu() && hasNoModifier(event) && bindingOf(event.code)) event.preventDefault();
  };

  listeners.every(POLL_MS, send);
  listeners.add(inputEvents, "change", send);
  listeners.add(window, "keydown", preventBrowserDefault);
  listeners.add(window, "keyup", preventBrowserDefault);
  startDriving();
  return () => {
    listeners.removeAll();
    stopDriving(performance.now());
  };
}
