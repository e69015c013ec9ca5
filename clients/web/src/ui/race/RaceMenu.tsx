import { useSignal } from "@preact/signals";
import type { Session } from "../../net/session";
import { Dialog } from "../Dialog";
import { MuteButton } from "../MuteButton";
import { goHome } from "../place";

export function RaceMenu({ session }: { session: Session }) {
  const open = useSignal(false);
  const toggle = () => {
    open.value = !open.value;
  };
  const leave = () => {
    session.leave();
    goHome();
  };
  return (
    <div class="race-menu row">
      <button type="button" class="icon" aria-label="Menu" onClick={toggle}>
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d="M5 7h14M5 12h14M5 17h14" />
        </svg>
      </button>
      <MuteButton />
      {open.value && (
        <Dialog title={`Room ${session.code}`} close={toggle}>
          {session.hosting.value && (
            <button type="button" onClick={() => session.send({ type: "stop" })}>
              Stop the race for everyone
            </button>
          )}
          <button type="button" onClick={leave}>
            Leave the room
          </button>
        </Dialog>
      )}
    </div>
  );
}
