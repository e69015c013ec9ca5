import { t } from "@lingui/core/macro";
import { language } from "../../i18n/i18n";
import {
  asThisDevice,
  errorMessage,
  longTimeout,
  PageError,
  Refusal,
  requestJson,
} from "../../net/httpApi";
import { MAX_REPLAY_BYTES, type Screening } from "../../net/protocol";
import { englishSentence } from "../../serverText/refusals";
import { goHome } from "../pageAddress";
import { ReplayViewer } from "../replay/ReplayViewer";
import { useRequest } from "../useQueries";
import { ErrorText } from "../widgets/Form";
import { MenuLayout } from "./MenuLayout";
import { chosenFile, ReplayFileButton, ReplayFileDrop } from "./replayFile";

/** Plays the file that was chosen or, failing that, the one that `replay watch` was given. */
export function ReplayFilePage() {
  const chosen = chosenFile.value;
  return <FilePlayer key={chosen?.number} file={chosen?.file} number={chosen?.number} />;
}

function FilePlayer({ file, number }: { file?: File; number?: number }) {
  const { value: screening, error } = useRequest(["replay-file", number], () =>
    file
      ? screeningOf(file)
      : requestJson<Screening>("api/screenings/given", undefined, longTimeout()),
  );
  return (
    <>
      {screening ? (
        <ReplayViewer screening={screening} />
      ) : (
        <MenuLayout>
          <h2 class="file-name">{file ? <bdi>{file.name}</bdi> : t`Play a replay file`}</h2>
          {!error && <p role="status">{t`Opening the replay…`}</p>}
          {Boolean(error) && (
            <>
              {file ? (
                <ErrorText text={errorMessage(error)} />
              ) : (
                <p>{t`Choose a replay that you have downloaded, or drop it here.`}</p>
              )}
              {file && <Diagnosis error={error} />}
              <ReplayFileButton class="primary">
                {file ? t`Choose another file` : t`Choose a file`}
              </ReplayFileButton>
            </>
          )}
          <button type="button" onClick={goHome}>
            {t`Back to the start`}
          </button>
        </MenuLayout>
      )}
      <ReplayFileDrop />
    </>
  );
}

/** The server says what is wrong with a file only in English, where it is the error's own text. */
function Diagnosis({ error }: { error: unknown }) {
  if (language.value === "en" || !(error instanceof Refusal) || error.code !== "bad_replay")
    return null;
  return (
    <details class="secondary-text">
      <summary>{t`Details, in English`}</summary>
      <p lang="en" dir="ltr">
        {englishSentence(error.message)}
      </p>
    </details>
  );
}

function mebibytes(bytes: number): number {
  return Math.ceil(bytes / 2 ** 20);
}

async function screeningOf(file: File): Promise<Screening> {
  // The server would refuse it in mid-upload, which a browser reports as a lost connection.
  if (file.size > MAX_REPLAY_BYTES) {
    const [size, most] = [mebibytes(file.size), mebibytes(MAX_REPLAY_BYTES)];
    throw new PageError(() => t`This file is ${size} MiB, and a replay is at most ${most} MiB.`);
  }
  const body = await file.arrayBuffer().catch(() => {
    throw new PageError(() => t`This cannot be read; it may be a folder.`);
  });
  const init = { method: "POST", body, ...asThisDevice(), ...longTimeout() };
  return requestJson("api/screenings", undefined, init);
}
