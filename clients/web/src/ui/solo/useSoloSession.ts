import { effect } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Refusal } from "../../net/httpApi";
import { storedToken, storeToken } from "../../net/identity";
import { RoomSession } from "../../net/roomSession";
import { storedName } from "../home/NameField";

export type OpenRoom = () => Promise<{ code: string; token: string }>;

/** A room that has gone this way is opened anew, once, without a word. */
const GONE: Refusal["code"][] = ["no_room", "room_closed", "room_full", "forbidden"];

export interface SoloSession {
  /** Null while the room is being opened. */
  session: RoomSession | null;
  /** Why there is no room, or no longer one. */
  failure: unknown;
  /** Leaves the room, if there is one, and opens another. */
  reopen(): void;
}

/**
 * The room that this tab had for `id` before it was reloaded. It is kept in the history's entry, so
 * that a link to the same route starts afresh. Leaving a room forgets its token.
 */
function roomToResume(id: string): string | undefined {
  const last = history.state?.soloRoom as { id: string; code: string } | undefined;
  return last?.id === id && storedToken(last.code) ? last.code : undefined;
}

/** Opens a solo room and joins it, and leaves it when `id` changes or the component goes. */
export function useSoloSession(id: string, open: OpenRoom): SoloSession {
  const [attempt, setAttempt] = useState(0);
  const key = `${attempt} ${id}`;
  const [state, setState] = useState<{ key: string; session?: RoomSession; failure?: unknown }>();
  const reopen = () => setAttempt((count) => count + 1);

  useEffect(() => {
    let wanted = true;
    let leave = () => {};
    const join = (code: string, resuming: boolean) => {
      const session = new RoomSession(code, {
        name: storedName.peek().trim(),
        role: "driver",
        password: "",
        controller: false,
        screen: false,
      });
      const stopWatching = effect(() => {
        const refusal = session.endedBy.value;
        if (!refusal) return;
        if (resuming && !session.room.peek() && GONE.includes(refusal.code)) reopen();
        else setState({ key, failure: refusal });
      });
      leave = () => {
        stopWatching();
        session.leave();
      };
      setState({ key, session });
    };
    const held = roomToResume(id);
    if (held) join(held, true);
    else
      open().then(
        ({ code, token }) => {
          if (!wanted) return; // the server closes a room that nobody joins
          storeToken(code, token);
          history.replaceState({ ...history.state, soloRoom: { id, code } }, "");
          join(code, false);
        },
        (failure) => wanted && setState({ key, failure }),
      );
    return () => {
      wanted = false;
      leave();
    };
  }, [key]);

  const current = state?.key === key ? state : undefined;
  return { session: current?.session ?? null, failure: current?.failure, reopen };
}
