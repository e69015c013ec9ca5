// The way into a room and, when it ends, the way out.

import { signal, useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { hasTouch } from "../input/touch";
import { explain, findRoom, Refusal } from "../net/api";
import { canResume, Session } from "../net/session";
import { driverName, NameField } from "./NameField";
import { Porch } from "./Porch";
import { adjust, go, goHome, place } from "./place";
import { Room } from "./Room";
import { useAnswer } from "./useLoaded";

interface Props {
  code: string;
  watching: boolean;
}

const admitted = signal({ code: "", ready: false });

/** The person has given their name already, so the room need not ask. */
export function admit(code: string, ready = false): void {
  admitted.value = { code, ready };
}

export function Visit({ code, watching }: Props) {
  const resuming = useMemo(() => canResume(code), [code]);
  if (watching || resuming || admitted.value.code === code)
    return <Stay code={code} watching={watching} />;
  return <Invitation code={code} />;
}

function Invitation({ code }: { code: string }) {
  const gone = useAnswer(code, () => whyGone(code)).value;
  if (gone) return <Ended code={code} why={gone} watching={false} retry={() => admit(code)} />;
  const asController = () => {
    adjust({ pad: true });
    admit(code);
  };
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
      <div class="row actions">
        {hasTouch.value && (
          <button type="button" onClick={asController}>
            Join as a TV controller
          </button>
        )}
        <WatchButton code={code} />
      </div>
    </Porch>
  );
}

/** Any other trouble may pass, and is left for the join to meet. */
function whyGone(code: string): Promise<Refusal | null> {
  return findRoom(code).then(
    () => null,
    (problem) => (problem instanceof Refusal && problem.code === "no_room" ? problem : null),
  );
}

function Stay({ code, watching }: Props) {
  const attempt = useSignal({ password: place.peek().password ?? "" });
  const session = useMemo(() => {
    const who = watching
      ? ({ name: "", role: "spectator" } as const)
      : ({ name: driverName(), role: "driver" } as const);
    return new Session(code, { ...who, ...attempt.value });
  }, [code, watching, attempt.value]);
  const [ended, room] = [session.ended.value, session.room.value];
  const arrived = room !== null;

  useEffect(() => () => session.close(), [session]);
  useEffect(() => {
    if (!arrived || !admitted.peek().ready) return;
    session.send({ type: "ready" });
    admit(code);
  }, [session, arrived, code]);

  const retry = (password: string) => {
    attempt.value = { password };
  };
  if (ended) return <Ended code={code} why={ended} watching={watching} retry={retry} />;
  if (room) return <Room session={session} room={room} />;
  return (
    <Porch>
      <p role="status">Joining the room…</p>
    </Porch>
  );
}

function Ended({
  code,
  why,
  watching,
  retry,
}: Props & { why: Refusal; retry(password: string): void }) {
  const curable = ["password", "bad_name", "replaced", "too_fast", "room_full"].includes(why.code);
  return (
    <Porch>
      <p role="alert">{explain(why)}</p>
      {curable && (
        <form
          class="stack"
          onSubmit={(event) => {
            event.preventDefault();
            retry(String(new FormData(event.currentTarget).get("password") ?? ""));
          }}
        >
          {why.code === "bad_name" && <NameField />}
          {why.code === "password" && (
            <label class="field">
              <span>Password</span>
              <input type="password" name="password" maxLength={64} autocomplete="off" />
            </label>
          )}
          <button type="submit" class="primary">
            {why.code === "replaced"
              ? "Play here instead"
              : why.code === "password"
                ? "Enter"
                : "Try again"}
          </button>
        </form>
      )}
      {why.code === "room_full" && !watching && <WatchButton code={code} />}
      {why.code === "version" && (
        <button type="button" class="primary" onClick={() => location.reload()}>
          Reload
        </button>
      )}
      <button type="button" onClick={goHome}>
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
