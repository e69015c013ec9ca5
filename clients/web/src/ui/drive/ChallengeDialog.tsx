import { useState } from "preact/hooks";
import { errorMessage } from "../../net/httpApi";
import type { NewChallenge, RaceInfo, TrialStatus } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { createChallenge } from "../../net/trialApi";
import { clockTime } from "../format";
import { storedName } from "../home/NameField";
import { queryLink } from "../pageAddress";
import { useRequest } from "../useQueries";
import { CopyField } from "../widgets/CopyField";
import { Dialog } from "../widgets/Dialog";
import { ErrorText } from "../widgets/Form";
import { NameForm } from "./NameForm";

interface Props {
  session: RoomSession;
  lap: NewChallenge;
}

interface DialogProps {
  session: RoomSession;
  race: RaceInfo;
  status: TrialStatus;
  /** Whether it is in answer to someone else's challenge. */
  answering?: boolean;
}

/** Makes a link to this person's best lap, if one is kept, first asking for a name if they have none. */
export function ChallengeDialog({ session, race, status, answering }: DialogProps) {
  if (status.best === null || !status.recorded) return null;
  const { table, route, racers } = race;
  const lap = { table, route, car: racers[0]?.car ?? "", time: status.best };
  return (
    <Dialog title={answering ? "Send yours back" : "Challenge a friend"}>
      <NameThenLink session={session} lap={lap} />
      <p class="secondary-text">The link shows only your best lap here, and your name.</p>
    </Dialog>
  );
}

function NameThenLink({ session, lap }: Props) {
  const [named, setNamed] = useState(Boolean(storedName.peek().trim()));
  if (named) return <ChallengeLink lap={lap} />;
  return (
    <NameForm
      session={session}
      submitLabel="Make the link"
      use={(name) => createChallenge({ ...lap, name })}
      onDone={() => setNamed(true)}
    />
  );
}

function ChallengeLink({ lap }: Pick<Props, "lap">) {
  const wanted = { ...lap, name: storedName.value.trim() };
  const { value, error, refresh } = useRequest(["new challenge", wanted], () =>
    createChallenge(wanted),
  );
  if (!value && error)
    return (
      <>
        <ErrorText text={errorMessage(error)} />
        <button type="button" class="primary" onClick={refresh}>
          Ask again
        </button>
      </>
    );
  if (!value) return <p role="status">Making the link…</p>;
  const url = queryLink({ challenge: value.id });
  const text = `Can you beat my ${clockTime(value.time)} in Tabletop Turbo?`;
  // It is refused when the person closes the sheet, and the link is still here to copy.
  const share = () => navigator.share({ text, url }).catch(() => null);
  return (
    <>
      <p>Whoever opens this link races the ghost of your {clockTime(value.time)}.</p>
      {"share" in navigator && (
        <button type="button" class="primary big" onClick={share}>
          Share
        </button>
      )}
      <CopyField label="Challenge link" text={url} />
    </>
  );
}
