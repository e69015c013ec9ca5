import { useState } from "preact/hooks";
import type { RoomInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { closeDialogOf, Dialog } from "../widgets/Dialog";
import { Toggle } from "../widgets/Toggle";

interface Props {
  session: RoomSession;
  room: RoomInfo;
}

/** Lets the host list the room publicly, set its password, and turn reactions off. */
export function AccessDialog({ session, room }: Props) {
  const { options } = room;
  const title = `${options.private ? "Private room" : "Public room"}${options.locked ? ", locked" : ""}`;
  return (
    <Dialog title={title} disabled={!session.isHost.value}>
      <Toggle
        label="List this room for anyone to join"
        checked={!options.private}
        onChange={(on) => session.send({ type: "configure", private: !on })}
      />
      <Toggle
        label="Let people send reactions"
        checked={options.reactions}
        onChange={(reactions) => session.send({ type: "configure", reactions })}
      />
      <PasswordForm session={session} room={room} />
    </Dialog>
  );
}

function PasswordForm({ session, room }: Props) {
  const current = session.password.currentIn(room);
  const [error, setError] = useState("");
  const setPassword = (event: Event, password: string) => {
    session.send({ type: "configure", password });
    session.password.confirm(room.password_version + 1, password);
    closeDialogOf(event);
  };
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const typed = String(new FormData(event.currentTarget as HTMLFormElement).get("password"));
    if (typed.trim()) setPassword(event, typed);
    else setError("A password needs more than spaces.");
  };
  return (
    <>
      {current === null && (
        <p class="secondary-text">Someone else set the password. You can set a new one.</p>
      )}
      <form class="inline-form" onSubmit={submit}>
        <label class="field">
          <span>Password</span>
          <input name="password" maxLength={64} autocomplete="off" defaultValue={current ?? ""} />
        </label>
        <button type="submit">Set</button>
      </form>
      <p class="error-message" role="alert">
        {error}
      </p>
      {room.options.locked && (
        <button type="button" onClick={(event) => setPassword(event, "")}>
          Take the password off
        </button>
      )}
    </>
  );
}
