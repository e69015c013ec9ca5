import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { needsAnswer } from "../../net/privateBests";
import type { RoomSession } from "../../net/roomSession";
import { clockTime } from "../format";
import { useAction } from "../useAction";
import { ErrorText } from "../widgets/Form";

/** After someone's first best in a private room, asks whether such laps may go on the boards. */
export function PublicLapsQuestion({ session: { privateBests } }: { session: RoomSession }) {
  const bests = privateBests.latest.value;
  const asked = bests.find(needsAnswer);
  const { run, error } = useAction();
  return (
    <>
      {bests
        .filter(({ state }) => state === "published")
        .map(({ guest, name, rank }) => (
          <p key={guest} class="note mine" role="status">
            <Trans>
              <bdi>{name}</bdi> is number {rank} on the board.
            </Trans>
          </p>
        ))}
      {asked && (
        <section class="public-laps small-buttons" aria-label={t`The public boards`}>
          <p>
            <Question name={asked.name} lapTime={clockTime(asked.time)} rank={asked.rank} />
          </p>
          <div class="row">
            <button
              type="button"
              onClick={() => run(() => privateBests.answer(asked, true))}
            >{t`Show my laps`}</button>
            <button type="button" onClick={() => run(() => privateBests.answer(asked, false))}>
              {t({ message: "Keep private", comment: "A button: do not publish my laps" })}
            </button>
          </div>
          {error && <ErrorText text={error} />}
        </section>
      )}
    </>
  );
}

function Question({ name, lapTime, rank }: { name: string; lapTime: string; rank: number }) {
  return (
    <Trans>
      <bdi>{name}</bdi>, your {lapTime} would be number {rank} on the public board. Show your laps
      from private rooms there? Nobody else is named.
    </Trans>
  );
}
