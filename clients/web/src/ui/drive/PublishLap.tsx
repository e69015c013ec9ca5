import { needsAnswer } from "../../net/privateBests";
import type { RoomSession } from "../../net/roomSession";
import { storedName } from "../home/NameField";
import { useAction } from "../useAction";
import { Dialog } from "../widgets/Dialog";
import { ErrorText } from "../widgets/Form";
import { NameForm } from "./NameForm";

/** The question about the public boards, in a form short enough to sit under a lap. */
export function PublishLap({ session }: { session: RoomSession }) {
  const { privateBests } = session;
  const [best] = privateBests.latest.value;
  const { run, error } = useAction();
  const name = storedName.value.trim();
  if (best?.state === "published")
    return (
      <p class="publish-lap note mine" role="status">
        You are number {best.rank} on the board.
      </p>
    );
  if (!best || !needsAnswer(best)) return null;
  return (
    <section class="publish-lap small-buttons" aria-label="The public boards">
      <p class="note">Your best would be number {best.rank} on the public board.</p>
      {name ? (
        <button type="button" onClick={() => run(() => privateBests.answer(best, true, name))}>
          Show my laps
        </button>
      ) : (
        <Dialog title="Show my laps">
          <p>Your best laps will be on this server's public boards, under this name.</p>
          <NameForm
            session={session}
            required
            submitLabel="Put them on the boards"
            use={(name) => privateBests.answer(best, true, name)}
          />
        </Dialog>
      )}
      <button type="button" onClick={() => run(() => privateBests.answer(best, false))}>
        Keep private
      </button>
      {error && <ErrorText text={error} />}
    </section>
  );
}
