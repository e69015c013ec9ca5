// The parts of the HUD that only a time trial has.

import type { Ghosts } from "../../../net/protocol";
import { clockTime, signedSeconds } from "../../format";
import { MEDALS, Medal } from "../../widgets/Medal";

/** The seconds ahead of or behind the ghost. */
export function GhostGap({ seconds }: { seconds: number | null | undefined }) {
  if (seconds === null || seconds === undefined) return null;
  return (
    <p
      class={`ghost-gap hud-panel ${seconds > 0 ? "behind" : "ahead"}`}
      role="timer"
      aria-label="Gap"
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
  const bestLabel = driver === undefined ? "Your best" : `Best: ${driver}`;
  const { laps = [], medals = null } = ghosts ?? {};
  const rows = [
    ...laps.map(({ kind, name, time }) => ({
      key: kind,
      time,
      content: <bdi>{kind === "best" ? bestLabel : `Record: ${name}`}</bdi>,
    })),
    ...MEDALS.flatMap((medal) =>
      medals ? [{ key: medal, time: medals[medal], content: <Medal medal={medal} /> }] : [],
    ),
  ].sort((a, b) => a.time - b.time);
  if (!rows.length) return null;
  return (
    <ol class="standings times-to-beat hud-panel" aria-label="Times to beat">
      {rows.map(({ key, time, content }) => (
        <li key={key} class={key === "best" ? "mine" : ""}>
          {content}
          <span class="points">{clockTime(time, 2)}</span>
        </li>
      ))}
    </ol>
  );
}
