import { useSignal } from "@preact/signals";
import { explain, findRoom, openRoom } from "../net/api";
import { keepToken } from "../net/session";
import { Backdrop } from "./Backdrop";
import { Logo } from "./Logo";
import { NameField } from "./NameField";
import { go } from "./place";
import { admit } from "./Visit";

export function Home() {
  const code = useSignal("");
  const problem = useSignal("");

  const attempt = (action: () => Promise<void>) => {
    action().catch((error) => {
      problem.value = explain(error);
    });
  };
  const host = async () => {
    const room = await openRoom({ bots: 3 });
    keepToken(room.code, room.token);
    go({ code: room.code, watching: false });
  };
  const enter = async (watching: boolean) => {
    const room = await findRoom(code.value.trim());
    admit(room.code);
    go({ code: room.code, watching });
  };
  const typed = code.value.trim().length === 5;

  return (
    <main class="screen home">
      <Backdrop />
      <Logo />
      <div class="card">
        <NameField />
        <button type="button" class="primary big" onClick={() => attempt(host)}>
          Create a room
        </button>
        <form
          class="by-code"
          onSubmit={(event) => {
            event.preventDefault();
            attempt(() => enter(false));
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
          <button type="button" disabled={!typed} onClick={() => attempt(() => enter(true))}>
            Watch
          </button>
        </form>
        <p class="problem" role="alert">
          {problem}
        </p>
      </div>
    </main>
  );
}
