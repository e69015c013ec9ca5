import { useEffect, useState } from "preact/hooks";
import type { LapReport, RaceInfo, TrialStatus } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { playFanfare } from "../../sound/raceSound";
import { clockTime } from "../format";
import { Medal } from "../widgets/Medal";
import { GainMap } from "./GainMap";
import { headline, verdict } from "./lapWording";
import { NextSteps } from "./NextSteps";
import { PublishLap } from "./PublishLap";

/** Only a screen this large has room for the whole panel beside the road. */
const ROOMY = "(min-width: 1000px) and (min-height: 560px)";
const ROOMY_OPEN_MS = 6000;
const CONFETTI = 14;

interface Props {
  session: RoomSession;
  race: RaceInfo;
  report: LapReport;
  status: TrialStatus;
  drivesOn: boolean;
}

/** How the last lap went, and what to try next. It shrinks to a line for someone who drives on. */
export function LapPanel({ session, race, report, status, drivesOn }: Props) {
  const isOpen = (useIsFresh(report) && matchMedia(ROOMY).matches) || !drivesOn;
  const triumph = report.new_medal || (report.beaten && report.against?.kind === "challenge");
  useEffect(() => {
    if (triumph) playFanfare();
  }, [report, triumph]);
  return (
    <section class={isOpen ? "lap-panel open" : "lap-panel brief"} aria-label="Your lap">
      <header key={report.lap} class={triumph ? "triumph" : undefined} aria-live="polite">
        {report.medal && (
          <span class="lap-medal">
            <Medal medal={report.medal} />
          </span>
        )}
        {triumph && <Confetti />}
        <div>
          <h2>{headline(report)}</h2>
          <p class="big-time">{clockTime(report.time)}</p>
        </div>
        <p class="lap-verdict">{verdict(report)}</p>
        {report.standing_start && !report.fault && (
          <p class="note">Drive on: a flying lap is quicker.</p>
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
