import { t } from "@lingui/core/macro";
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
    <Dialog
      title={
        answering
          ? t({
              message: "Send yours back",
              comment: "Button: answer a friend's challenge with your own lap",
            })
          : t`Challenge a friend`
      }
    >
      <NameThenLink session={session} lap={lap} />
      <p class="secondary-text">{t`The link shows only your best lap here, and your name.`}</p>
    </Dialog>
  );
}

function NameThenLink({ session, lap }: Props) {
  const [named, setNamed] = useState(Boolean(storedName.peek().trim()));
  if (named) return <ChallengeLink lap={lap} />;
  return (
    <NameForm
      session={session}
      submitLabel={t`Make the link`}
      use={(name) => createChallenge({ ...lap, name })}
      onDone={() => setNamed(true)}
    />
  );
}

function ChallengeLink({ lap }: Pick<Props, "lap">) {
  const wanted = { ...lap, name: storedName.value.trim() };
  const { value, error, refresh } = useRequest(["newChallenge", wanted], () =>
    createChallenge(wanted),
  );
  if (!value && error)
    return (
      <>
        <ErrorText text={errorMessage(error)} />
        <button type="button" class="primary" onClick={refresh}>
          {t({ message: "Ask again", comment: "Button: repeat a request that failed" })}
        </button>
      </>
    );
  if (!value) return <p role="status">{t`Making the link…`}</p>;
  const url = queryLink({ challenge: value.id });
  const lapTime = clockTime(value.time);
  const text = t`Can you beat my ${lapTime} in Tabletop Turbo?`;
  // It is refused when the person closes the sheet, and the link is still here to copy.
  const share = () => navigator.share({ text, url }).catch(() => null);
  return (
    <>
      <p>{t`Whoever opens this link races the ghost of your ${lapTime}.`}</p>
      {"share" in navigator && (
        <button type="button" class="primary big" onClick={share}>
          {t({ message: "Share", comment: "Button: send a link to someone" })}
        </button>
      )}
      <CopyField label={t`Challenge link`} text={url} />
    </>
  );
}
