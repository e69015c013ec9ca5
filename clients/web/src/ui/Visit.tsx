// The way into a room and, when it ends, the way out.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { explain, type Refusal } from "../net/api";
import { Session, tokenFor } from "../net/session";
import { Backdrop } from "./Backdrop";
import { Logo } from "./Logo";
import { driverName, NameField } from "./NameField";
import { go, goHome, type Place } from "./place";
import { Room } from "./Room";

const admitted = signal("");

/** The person has given their name already, so the room need not ask. */
export function admit(code: string): void {
  admitted.value = code;
}

export function Visit({ code, watching }: Place) {
  if (tokenFor(code) && admitted.peek() !== code) admit(code);
  if (watching || admitted.value === code) return <Stay code={code} watching={watching} />;
  return (
    <Porch>
      <h2>You are invited to room {code}</h2>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          admit(code);
        }}
      >
        <NameField />
        <button type="submit" class="primary big">
          Join the race
        </button>
      </form>
      <WatchButton code={code} />
    </Porch>
  );
}

function Stay({ code, watching }: Place) {
  const session = useMemo(
    () =>
      new Session(
        code,
        watching ? { name: "", role: "spectator" } : { name: driverName(), role: "driver" },
      ),
    [code, watching],
  );
  useEffect(() => () => session.close(), [session]);
  const [ended, room] = [session.ended.value, session.room.value];
  if (ended) return <Ended code={code} why={ended} watching={watching} />;
  if (room) return <Room session={session} room={room} />;
  return (
    <Porch>
      <p role="status">Joining room {code}…</p>
    </Porch>
  );
}

function Ended({ code, why, watching }: Place & { why: Refusal }) {
  return (
    <Porch>
      <p role="alert">{explain(why)}</p>
      {why.code === "room_full" && !watching && <WatchButton code={code} />}
      {(why.code === "version" || why.code === "replaced") && (
        <button type="button" onClick={() => location.reload()}>
          {why.code === "version" ? "Reload" : "Play here instead"}
        </button>
      )}
      <button type="button" class="primary" onClick={goHome}>
        Back to the start
      </button>
    </Porch>
  );
}

function WatchButton({ code }: { code: string }) {
  return (
    <button type="button" onClick={() => go({ code, watching: true })}>
      Just watch
    </button>
  );
}

function Porch({ children }: { children: ComponentChildren }) {
  return (
    <main class="screen home">
      <Backdrop />
      <Logo />
      <div class="card">{children}</div>
    </main>
  );
}
