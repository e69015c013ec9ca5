import { useSignal } from "@preact/signals";
import { explain, findRoom, openRoom, quickMatch } from "../net/api";
import { keepToken } from "../net/session";
import { NameField } from "./NameField";
import { Porch } from "./Porch";
import { PublicRooms } from "./PublicRooms";
import { go } from "./place";
import { Records } from "./Records";
import { useSite } from "./useLoaded";
import { admit } from "./Visit";

export function Home() {
  const code = useSignal("");
  const problem = useSignal("");

  const enter = (
    room: Promise<{ code: string; token?: string | null }>,
    watching: boolean,
    ready = false,
  ) =>
    room.then(
      ({ code, token }) => {
        if (token) keepToken(code, token);
        admit(code, ready);
        go({ code, watching });
      },
      (error) => {
        problem.value = explain(error);
      },
    );
  const typed = code.value.length === 5;

  return (
    <Porch>
      <NameField />
      <button type="button" class="primary big" onClick={() => enter(quickMatch(), false, true)}>
        Race now
      </button>
      <div class="row actions">
        <button type="button" onClick={() => enter(openRoom({ bots: 3, private: true }), false)}>
          Create a room
        </button>
        <button
          type="button"
          onClick={() => enter(openRoom({ catch_up: true, private: true }), true)}
        >
          Host on a TV
        </button>
      </div>
      <div class="row actions">
        <button
          type="button"
          onClick={() => enter(openRoom({ mode: "time_trial", private: true }), false)}
        >
          Time trial
        </button>
        <Records />
        {useSite()?.uploads && (
          <a class="button" href="?edit">
            Editor
          </a>
        )}
      </div>
      <form
        class="by-code"
        onSubmit={(event) => {
          event.preventDefault();
          void enter(findRoom(code.value), false);
        }}
      >
        <label class="field">
          <span>Room code</span>
          <input
            class="code"
            value={code}
            placeholder="•••••"
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
            onInput={(event) => {
              code.value = event.currentTarget.value.replace(/\s/g, "").slice(0, 5);
            }}
          />
        </label>
        <button type="submit" disabled={!typed}>
          Join
        </button>
        <button type="button" disabled={!typed} onClick={() => enter(findRoom(code.value), true)}>
          Watch
        </button>
      </form>
      <p class="problem" role="alert">
        {problem}
      </p>
      <PublicRooms enter={(code, watching) => enter(findRoom(code), watching)} />
    </Porch>
  );
}
