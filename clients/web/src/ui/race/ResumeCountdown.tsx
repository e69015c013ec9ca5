import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useEffect, useState } from "preact/hooks";

const REFRESH_MS = 100;

/** Shown over a race that the server has restored, until it goes on. */
export function ResumeCountdown({ untilMs }: { untilMs: number | null }) {
  const [nowMs, setNowMs] = useState(performance.now());
  useEffect(() => {
    const timer = setInterval(() => setNowMs(performance.now()), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  const seconds = untilMs && Math.min(Math.max(Math.ceil((untilMs - nowMs) / 1000), 1), 3);
  return (
    <div
      class="resuming"
      role="timer"
      aria-label={t({ message: "Resuming", comment: "A paused race is about to go on" })}
    >
      {seconds ? (
        <p>
          <Trans comment="A countdown in seconds">
            The race goes on in <b key={seconds}>{seconds}</b>
          </Trans>
        </p>
      ) : (
        <p>{t`Waiting for the others…`}</p>
      )}
    </div>
  );
}
