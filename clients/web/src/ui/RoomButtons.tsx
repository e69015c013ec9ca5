// What can be done from anywhere in a room.

import type { Session } from "../net/session";
import { Dialog } from "./Dialog";
import { Icon } from "./Icon";
import { MuteButton } from "./MuteButton";
import { isDraft } from "./ownTables";
import { goHome, place } from "./place";
import { Settings } from "./Settings";
import { WatchOptions } from "./WatchOptions";

export function RoomButtons({ session }: { session: Session }) {
  const { roundTripMs, poor } = session.pulse;
  const racing = session.room.value?.phase === "racing";
  const driver = Boolean(session.me.value?.seats.length);
  const link = [poor.value && "Poor link", roundTripMs.value !== null && `${roundTripMs.value} ms`]
    .filter(Boolean)
    .join(" · ");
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
      {racing && session.hosting.value && session.race.value?.mode === "time_trial" && (
        <button
          type="button"
          class="icon"
          aria-label="Restart"
          onClick={() => session.send({ type: "restart" })}
        >
          <Icon path="M6 5v14M19 5l-9 7 9 7z" />
        </button>
      )}
      <BackToEditor session={session} />
      {link && <span class={poor.value ? "ping poor" : "ping"}>{link}</span>}
    </div>
  );
}

export function BackToEditor({ session }: { session: Session }) {
  if (!isDraft(session.room.value?.options.table ?? "") || !session.hosting.value) return null;
  return (
    <a class="button" href="?edit" onClick={() => session.leave()}>
      Back to the editor
    </a>
  );
}

/** The way to the next race. The host can start it now, or leave that to the last who is ready. */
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
          {hosting
            ? ready
              ? "Stop waiting"
              : "Go when all are ready"
            : ready
              ? "Not ready"
              : "Ready"}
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
