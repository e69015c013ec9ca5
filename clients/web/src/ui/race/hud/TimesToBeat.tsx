// The parts of the HUD that only a time trial has.

import { t } from "@lingui/core/macro";
import type { Ghosts } from "../../../net/protocol";
import { personName } from "../../../serverText/names";
import { clockTime, signedSeconds } from "../../format";
import { MEDALS, Medal } from "../../widgets/Medal";

/** The seconds ahead of or behind the ghost. */
export function GhostGap({ seconds }: { seconds: number | null | undefined }) {
  if (seconds === null || seconds === undefined) return null;
  return (
    <p
      class={`ghost-gap hud-panel ${seconds > 0 ? "behind" : "ahead"}`}
      role="timer"
      dir="ltr"
      aria-label={t({ message: "Gap", comment: "The seconds ahead of or behind a ghost" })}
    >
      {signedSeconds(seconds)}
    </p>
  );
}

/** The times to beat, fastest first, with the driver's own best among them. */
export function TimesToBeat({
  ghosts,
  driver,
}: {
  ghosts: Ghosts | undefined;
  /** Their name, on a screen that is not theirs. */
  driver?: string;
}) {
  const bestLabel =
    driver === undefined
      ? t({ message: "Your best", comment: "Your best lap time" })
      : t({ message: `Best: ${driver}`, comment: "That driver's best lap time" });
  const { laps = [], medals = null } = ghosts ?? {};
  // A medal's ghost has its row among the medals.
  const driven = laps.filter(({ kind }) => kind !== "medal");
  const rows = [
    ...driven.map(({ kind, name, time }) => ({
      key: kind,
      time,
      content: (
        <span class="holder">
          {kind === "best"
            ? bestLabel
            : t({
                message: `Record: ${{ name: personName(name) }}`,
                comment: "The lap record, and who holds it",
              })}
        </span>
      ),
    })),
    ...MEDALS.flatMap((medal) =>
      medals ? [{ key: medal, time: medals[medal], content: <Medal medal={medal} /> }] : [],
    ),
  ].sort((a, b) => a.time - b.time);
  if (!rows.length) return null;
  return (
    <ol class="standings times-to-beat hud-panel" aria-label={t`Times to beat`}>
      {rows.map(({ key, time, content }) => (
        <li key={key} class={key === "best" ? "mine" : ""}>
          {content}
          <span class="points">{clockTime(time, 2)}</span>
        </li>
      ))}
    </ol>
  );
}
