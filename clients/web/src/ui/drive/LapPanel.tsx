import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useEffect, useState } from "preact/hooks";
import type { LapReport } from "../../net/protocol";
import { playFanfare } from "../../sound/tunes";
import { clockTime } from "../format";
import { Medal } from "../widgets/Medal";
import { GainMap } from "./GainMap";
import { headline, verdict } from "./lapWording";
import { type LapProps, NextSteps } from "./NextSteps";
import { PublishLap } from "./PublishLap";

/** Only a screen this large has room for the whole panel beside the road. */
const ROOMY = "(min-width: 1000px) and (min-height: 560px)";
const ROOMY_OPEN_MS = 6000;
const CONFETTI = 14;

interface Props extends LapProps {
  drivesOn: boolean;
}

/** How the last lap went, and what to try next. It shrinks to a line for someone who drives on. */
export function LapPanel({ session, race, report, status, drivesOn }: Props) {
  const isOpen = (useIsFresh(report) && matchMedia(ROOMY).matches) || !drivesOn;
  const triumph = report.new_medal || (report.beaten && report.against?.kind === "challenge");
  // A trial's last lap is often not its best, and must not hide a medal won before it.
  const hasBetter = session.results.value !== null && status.best !== null && !report.new_best;
  const lapTime = clockTime(status.best);
  useEffect(() => {
    if (triumph) playFanfare();
  }, [report, triumph]);
  return (
    <section class={isOpen ? "lap-panel open" : "lap-panel brief"} aria-label={t`Your lap`}>
      <header key={report.lap} class={triumph ? "triumph" : undefined} aria-live="polite">
        {report.medal && (
          <span class="lap-medal">
            <Medal medal={report.medal} />
          </span>
        )}
        {triumph && <Confetti />}
        <div>
          <h2>{headline(report, race.laps)}</h2>
          <p class="big-time">{clockTime(report.time)}</p>
        </div>
        <p class="lap-verdict">{verdict(report)}</p>
        {hasBetter && (
          <p class="lap-best">
            <Trans>
              Your best is <b>{lapTime}</b>
            </Trans>{" "}
            <Medal medal={status.medal} />
          </p>
        )}
        {report.standing_start && !report.fault && (
          <p class="note">
            {t({
              message: "Drive on: a flying lap is quicker.",
              comment: "A flying lap begins at speed, not from a standstill",
            })}
          </p>
        )}
      </header>
      {report.stretches.length > 0 && <GainMap stretches={report.stretches} />}
      <NextSteps session={session} race={race} report={report} status={status} />
      <PublishLap session={session} />
    </section>
  );
}

function useIsFresh(report: LapReport): boolean {
  const [stale, setStale] = useState<LapReport>();
  useEffect(() => {
    const timer = setTimeout(() => setStale(report), ROOMY_OPEN_MS);
    return () => clearTimeout(timer);
  }, [report]);
  return stale !== report;
}

function Confetti() {
  return (
    <span class="lap-confetti" aria-hidden="true">
      {Array.from({ length: CONFETTI }, (_, n) => (
        <i key={n} style={{ "--turn": n / CONFETTI, "--reach": 1 + (n % 3) / 3 }} />
      ))}
    </span>
  );
}
