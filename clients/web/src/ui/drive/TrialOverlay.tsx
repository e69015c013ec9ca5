import { t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import { onPress } from "../../input/onPress";
import { clockTime } from "../format";
import { isOldVersion, useFoundTable } from "../savedTables/useSavedTables";
import type { SoloView } from "../solo/SoloRoom";
import { Medal } from "../widgets/Medal";
import type { DriveAddress } from "./driveAddress";
import { GhostDialog, TargetLine } from "./GhostDialog";
import { LapPanel } from "./LapPanel";
import { TryAgainButton } from "./TryAgainButton";
import { useDrivesOn } from "./useDrivesOn";
import { useFollowAddress } from "./useFollowAddress";

/** What a trial for one shows over the race: the ghost being chased, and how the last lap went. */
export function TrialOverlay({ session, race, wanted }: SoloView & { wanted: DriveAddress }) {
  const [status, report] = [session.trial.value, session.lapReport.value];
  const finished = session.results.value !== null;
  const [seat] = session.mySeats.value;
  const tryAgain = () => session.send({ type: "start" });
  const drivesOn = useDrivesOn(session);
  const found = useFoundTable(race.table).value;
  useFollowAddress(session, wanted);
  // While the race is on, the same button is one of the car's controls.
  useEffect(() => (finished ? onPress("respawn", tryAgain) : undefined), [session, finished]);
  return (
    <div class={finished ? "trial finished" : drivesOn ? "trial driving-on" : "trial"}>
      {status && (
        <section class="chasing hud-panel" aria-label={t`The ghost`}>
          <p>
            <span class="secondary-text">{t`Ghost`}</span>
            {status.chasing ? (
              <TargetLine target={status.chasing} />
            ) : (
              t({ message: "On its way…", comment: "The ghost is still loading" })
            )}
          </p>
          {status.best !== null && status.chasing?.kind !== "best" && (
            <p class="own-best">
              <span class="secondary-text">{t`You`}</span>
              <span class="target">
                <Medal medal={status.medal} />
                <span>
                  {t({ message: "Best", comment: "Beside this person's best lap time. Short" })}
                </span>
                <b>{clockTime(status.best)}</b>
              </span>
            </p>
          )}
          {status.gone && <p class="note">{t`The lap that you asked for is no longer here.`}</p>}
          {seat?.assist && <p class="note">{t`With steering help, laps do not count.`}</p>}
          {found && isOldVersion(found) && (
            <p class="note">{t`This is an old version of this table.`}</p>
          )}
          {!status.recorded && <p class="note">{t`Laps here are not kept.`}</p>}
          <div class="row small-buttons">
            <GhostDialog session={session} table={race.table} status={status} />
            {!report && !finished && <TryAgainButton session={session} />}
          </div>
        </section>
      )}
      {report && status ? (
        <LapPanel
          session={session}
          race={race}
          report={report}
          status={status}
          drivesOn={drivesOn}
        />
      ) : (
        finished && <TryAgainButton session={session} primary />
      )}
    </div>
  );
}
