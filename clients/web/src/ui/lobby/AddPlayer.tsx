import { useEffect, useRef } from "preact/hooks";
import { KEY_SETS, nameOfSet } from "../../input/bindings";
import { claimed, devices } from "../../input/cockpit";
import { inputs } from "../../input/intent";
import { MAX_CARS, type RoomInfo } from "../../net/protocol";
import type { Session } from "../../net/session";
import { Dialog } from "../Dialog";

const MOST_PLAYERS = 4;
const POLL_MS = 30;

export function AddPlayer({ session, room }: { session: Session; room: RoomInfo }) {
  const players = session.me.value?.seats.length ?? 0;
  return (
    <Dialog
      title="Add a player here"
      disabled={players >= MOST_PLAYERS || room.seats.length >= MAX_CARS}
    >
      <AwaitPress session={session} players={players} />
    </Dialog>
  );
}

function AwaitPress({ session, players }: { session: Session; players: number }) {
  const ref = useRef<HTMLParagraphElement>(null);
  const taken = claimed.value.slice(0, Math.max(players - 1, 0));
  useEffect(() => {
    const dialog = ref.current?.closest("dialog");
    const look = () => {
      const pressed = devices().find(
        ({ id, intent }) =>
          !taken.includes(id) && (intent.throttle || intent.brake || intent.left || intent.right),
      );
      if (!pressed || !dialog?.open) return;
      dialog.close();
      if (players) claimed.value = [...taken, pressed.id];
      session.send({ type: "add_seat", name: `Player ${players + 1}` });
    };
    const timer = setInterval(look, POLL_MS);
    inputs.addEventListener("change", look);
    return () => {
      clearInterval(timer);
      inputs.removeEventListener("change", look);
    };
  }, [session, players, taken]);
  const free = KEY_SETS.map((_, set) => set).filter((set) => !taken.includes(`keys ${set}`));
  return (
    <>
      <p ref={ref}>New player: press A on a gamepad, or one of the keys you want to drive with.</p>
      <div class="row">
        {free.map((set) => (
          <kbd key={set}>{nameOfSet(set)}</kbd>
        ))}
      </div>
    </>
  );
}
