import { plural, t } from "@lingui/core/macro";
import { useRef, useState } from "preact/hooks";
import { errorMessage, PageError } from "../../net/httpApi";
import { deviceId, identityLink } from "../../net/identity";
import { Dialog } from "../widgets/Dialog";
import { ErrorText } from "../widgets/Form";
import { addFrom, readBackup, saveBackup } from "./backupFile";

/** Saves who this browser is, with its drafts, to a file, and reads one back. */
export function BackupDialog() {
  return (
    <Dialog title={t`Back up or restore`}>
      <Choices />
    </Dialog>
  );
}

function Choices() {
  const input = useRef<HTMLInputElement>(null);
  const [{ added, error }, setOutcome] = useState<{ added?: number; error?: unknown }>({});
  const restore = async (file: File) => {
    const backup = await readBackup(file);
    const { added, refused } = addFrom(backup);
    if (refused)
      throw new PageError(() =>
        plural(refused, {
          one: "This browser has no room for # of the drafts. Delete some of My tables in the editor, and try again.",
          other:
            "This browser has no room for # of the drafts. Delete some of My tables in the editor, and try again.",
        }),
      );
    if (backup.device !== deviceId.value)
      location.assign(identityLink(location.pathname, backup.device, backup.name));
    else setOutcome({ added });
  };
  return (
    <>
      <p>
        {t`Only this browser knows which races, medals and cups are yours, and it has your drafts of tables. Safari forgets them after a week away, and no browser takes them to a new address.`}
      </p>
      <button type="button" class="primary" onClick={saveBackup}>
        {t`Save a backup`}
      </button>
      <p class="secondary-text">{t`Keep the file to yourself. Whoever has it can play as you.`}</p>
      <button type="button" onClick={() => input.current?.click()}>
        {t`Restore a backup`}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) restore(file).catch((error) => setOutcome({ error }));
          currentTarget.value = "";
        }}
      />
      {added !== undefined && (
        <p role="status">
          {added
            ? plural(added, { one: "Drafts added: #.", other: "Drafts added: #." })
            : t`Restored. It has no drafts that are new here.`}
        </p>
      )}
      {Boolean(error) && <ErrorText text={errorMessage(error)} />}
    </>
  );
}
