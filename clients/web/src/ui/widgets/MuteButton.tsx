import { t } from "@lingui/core/macro";
import { muted } from "../../settings";

/** Turns all sound off and on. */
export function MuteButton() {
  return (
    <button
      type="button"
      class="icon"
      aria-label={t({ message: "Mute", comment: "A button that turns the sound off" })}
      aria-pressed={muted.value}
      onClick={() => {
        muted.value = !muted.value;
      }}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d="M4 9.5h3L11.5 6v12L7 14.5H4z" fill="currentColor" />
        <path d={muted.value ? "M16 9.5l5 5m0-5l-5 5" : "M15.5 9.5q2 2.5 0 5M18.5 7q4 5 0 10"} />
      </svg>
    </button>
  );
}
