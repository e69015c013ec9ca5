// What can be done from anywhere in a room.

import type { Session } from "../net/session";
import { Dialog } from "./Dialog";
import { MuteButton } from "./MuteButton";
import { goHome, place } from "./place";
import { Settings } from "./Settings";
import { WatchOptions } from "./WatchOptions";

export function RoomButtons({ session }: { session: Session }) {
  const { roundTripMs, poor } = session.pulse;
  const racing = session.room.value?.phase === "racing";
  const driver = Boolean(session.me.value?.seats.length);
  const leave = () => {
    session.leave();
    goHome();
  };
  return (
    <div class={place.value.watching && racing ? "room-buttons discreet" : "room-buttons"}>
      <Dialog title="Menu" icon="M5 7h14M5 12h14M5 17h14">
        <div class="row actions">
          {racing && session.hosting.value && (
            <button type="button" onClick={() => session.send({ type: "stop" })}>
              Stop the race
            </button>
          )}
          <button type="button" onClick={leave}>
            Leave the room
          </button>
        </div>
        {driver ? <Settings /> : <WatchOptions session={session} />}
      </Dialog>
      <MuteButton />
      {roundTripMs.value !== null && (
        <span class={poor.value ? "ping poor" : "ping"}>
          {poor.value && "Poor link · "}
          {roundTripMs.value} ms
        </span>
      )}
    </div>
  );
}

/** The one button that leads to the next race. */
export function GoButtons({ session, start }: { session: Session; start: string }) {
  const [ready, hosting] = [session.ready.value, session.hosting.value];
  const driver = Boolean(session.me.value?.seats.length);
  const others = session.room.value?.members.some(
    ({ id, role }) => role === "driver" && id !== session.me.value?.member,
  );
  return (
    <>
      {driver && (others || !hosting) && (
        <button
          type="button"
          class={hosting || ready ? "big" : "primary big"}
          onClick={() => session.send({ type: "ready", ready: !ready })}
        >
          {ready ? "Not ready" : "Ready"}
        </button>
      )}
      {hosting && (
        <button type="button" class="primary big" onClick={() => session.send({ type: "start" })}>
          {start}
        </button>
      )}
    </>
  );
}
