import { t } from "@lingui/core/macro";
import { useEffect, useRef } from "preact/hooks";
import { inputEvents } from "../../input/actions";
import {
  allDevices,
  guestDeviceIds,
  MAX_LOCAL_PLAYERS,
  setGuestDeviceIds,
} from "../../input/devices";
import { KEY_SETS, keySetLabel } from "../../input/keyBindings";
import { MAX_SEATS, type RoomInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { Dialog } from "../widgets/Dialog";
import { nextGuestName } from "./guestNames";

const POLL_MS = 30;

/** Seats another player at this screen, on whichever free device is pressed next. */
export function AddPlayerDialog({ session, room }: { session: RoomSession; room: RoomInfo }) {
  const players = session.me.value?.seats.length ?? 0;
  return (
    <Dialog
      title={t({
        message: "Add a player here",
        comment: "A button: another person plays at this same screen",
      })}
      disabled={players >= MAX_LOCAL_PLAYERS || room.seats.length >= MAX_SEATS}
    >
      <DevicePrompt session={session} players={players} />
    </Dialog>
  );
}

/** Not a pad's brake, which is its way back out of a dialog. */
function pressedDevices(): string[] {
  return allDevices()
    .filter(
      ({ id, actions: { throttle, brake, left, right } }) =>
        throttle || left || right || (brake && !id.startsWith("pad")),
    )
    .map(({ id }) => id);
}

function DevicePrompt({ session, players }: { session: RoomSession; players: number }) {
  const ref = useRef<HTMLParagraphElement>(null);
  // The press that opened the dialog is not a new player's.
  const held = useRef(pressedDevices());
  const taken = guestDeviceIds(players);
  useEffect(() => {
    const dialog = ref.current?.closest("dialog");
    const checkDevices = () => {
      const before = held.current;
      held.current = pressedDevices();
      const pressed = held.current.find((id) => !taken.includes(id) && !before.includes(id));
      if (!pressed || !dialog?.open) return;
      dialog.close();
      if (players) setGuestDeviceIds([...taken, pressed]);
      session.send({ type: "add_seat", name: nextGuestName(session.room.peek()?.seats ?? []) });
    };
    const timer = setInterval(checkDevices, POLL_MS);
    inputEvents.addEventListener("change", checkDevices);
    return () => {
      clearInterval(timer);
      inputEvents.removeEventListener("change", checkDevices);
    };
  }, [session, players, taken]);
  // not translated: a device's id
  const free = KEY_SETS.map((_, set) => set).filter((set) => !taken.includes(`keys ${set}`));
  return (
    <>
      <p
        ref={ref}
        data-takes-input
      >{t`New player: press A on a gamepad, or one of the keys you want to drive with.`}</p>
      <div class="row">
        {free.map((set) => (
          <kbd key={set}>{keySetLabel(set)}</kbd>
        ))}
      </div>
    </>
  );
}
