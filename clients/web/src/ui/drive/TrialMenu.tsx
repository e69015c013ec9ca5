import type { SoloView } from "../solo/SoloRoom";
import { ChallengeDialog } from "./ChallengeDialog";

/** A best lap can be shared without first driving another. */
export function TrialMenu({ session, race }: SoloView) {
  const status = session.trial.value;
  return status && <ChallengeDialog session={session} race={race} status={status} />;
}
