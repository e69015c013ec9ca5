import { t } from "@lingui/core/macro";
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
        {t`You are number ${{ rank: best.rank }} on the board.`}
      </p>
    );
  if (!best || !needsAnswer(best)) return null;
  return (
    <section class="publish-lap small-buttons" aria-label={t`The public boards`}>
      <p class="note">{t`Your best would be number ${{ rank: best.rank }} on the public board.`}</p>
      {name ? (
        <button type="button" onClick={() => run(() => privateBests.answer(best, true, name))}>
          {t({ message: "Show my laps", comment: "Button: make my laps public" })}
        </button>
      ) : (
        <Dialog title={t({ message: "Show my laps", comment: "Button: make my laps public" })}>
          <p>{t`Your best laps will be on this server's public boards, under this name.`}</p>
          <NameForm
            session={session}
            required
            submitLabel={t({
              message: "Put them on the boards",
              comment: "Button. They are this person's laps",
            })}
            use={(name) => privateBests.answer(best, true, name)}
          />
        </Dialog>
      )}
      <button type="button" onClick={() => run(() => privateBests.answer(best, false))}>
        {t({ message: "Keep private", comment: "Button: keep my laps off the public boards" })}
      </button>
      {error && <ErrorText text={error} />}
    </section>
  );
}
