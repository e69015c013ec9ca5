import { t } from "@lingui/core/macro";
import type { Snapshot } from "../../../net/wireFormat";

const GREEN_SECONDS = 0.8;

/** The three lights of the countdown. */
export function StartLights({
  snapshot,
  secondsSinceGreen,
}: {
  snapshot: Snapshot;
  secondsSinceGreen: number;
}) {
  const counting = snapshot.phase === "countdown";
  if (!counting && secondsSinceGreen > GREEN_SECONDS) return null;
  const secondsLeft = Math.ceil(snapshot.countdown);
  const go = t({ message: "GO!", comment: "The start signal. As short as can be" });
  // A word of three letters has one to a light. Any other, and letters that join, need one wide light.
  const letters = /^[!-~]{3}$/.test(go) ? [...go] : null;
  return (
    <div
      class="start-lights"
      role="img"
      aria-label={
        counting
          ? t({
              message: `Starting in ${secondsLeft}`,
              comment: "The countdown to a race, in seconds",
            })
          : t({
              message: "Go",
              context: "start signal",
              comment: "Read aloud as the lights turn green",
            })
      }
    >
      {counting || letters ? (
        [3, 2, 1].map((second) => (
          <i key={second} class={!counting ? "green" : secondsLeft <= second ? "red" : ""}>
            {counting ? secondsLeft === second && second : letters?.[3 - second]}
          </i>
        ))
      ) : (
        <i class="green whole-word" dir="auto">
          {go}
        </i>
      )}
    </div>
  );
}
