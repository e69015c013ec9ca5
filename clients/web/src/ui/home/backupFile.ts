// A file of what only this browser knows. Unlike its storage, it belongs to no one address.

import { t } from "@lingui/core/macro";
import { DRAFT_PREFIX, readStored, storedKeysAfter, writeStored } from "../../browserStorage";
import { downloadFile } from "../../downloadFile";
import { PageError } from "../../net/httpApi";
import { deviceId, isDeviceId } from "../../net/identity";
import { organiserTokens } from "../tournament/tournamentApi";
import { addRaced, isUpload, racedTableNames } from "../uploadedTables";
import { storedName } from "./NameField";

const VERSION = 1;
const FILE_NAME = "tabletop-turbo-backup.json";
const MOST_BYTES = 20_000_000; // more than a browser's storage holds

/** As the editor stores it, with its own version. The editor checks it when it reads it. */
interface Draft {
  table?: unknown;
}

export interface Backup {
  tabletop_backup: number;
  device: string;
  name: string;
  /** The saved tables that it has raced on. The server knows which are its own. */
  tables: string[];
  drafts: Record<string, Draft>;
  /** The token of each tournament that it runs, by id. */
  organiser: Record<string, string>;
}

export function saveBackup(): void {
  const backup: Backup = {
    tabletop_backup: VERSION,
    device: deviceId.value,
    name: storedName.value,
    tables: racedTableNames().filter(isUpload),
    drafts: storedDrafts(),
    organiser: organiserTokens.value,
  };
  const file = new Blob([JSON.stringify(backup)], { type: "application/json" });
  downloadFile(FILE_NAME, file);
}

/** Throws a `PageError` if the file is no backup that can be used. */
export async function readBackup(file: Blob): Promise<Backup> {
  const text = file.size > MOST_BYTES ? "" : await file.text().catch(() => "");
  const found: Partial<Backup> = await Promise.resolve(text)
    .then(JSON.parse)
    .catch(() => null);
  if (Number(found?.tabletop_backup) > VERSION)
    throw new PageError(
      () => t`That backup is from a later version of the game than this server has.`,
    );
  if (!found?.tabletop_backup || typeof found.device !== "string" || !isDeviceId(found.device))
    throw new PageError(() => t`That is not a whole backup. Look for ${{ fileName: FILE_NAME }}.`);
  const tables = Array.isArray(found.tables) ? found.tables : [];
  return {
    tabletop_backup: VERSION,
    device: found.device,
    name: typeof found.name === "string" ? found.name : "",
    tables: tables.filter((name) => typeof name === "string" && isUpload(name)),
    drafts: Object.fromEntries(Object.entries(found.drafts ?? {}).filter(([, d]) => d?.table)),
    organiser: Object.fromEntries(
      Object.entries(found.organiser ?? {}).filter(([, token]) => typeof token === "string"),
    ),
  };
}

/** Replaces nothing: a draft that has changed since comes back beside it. Returns how many fit. */
export function addFrom({ drafts, tables, organiser }: Backup): { added: number; refused: number } {
  organiserTokens.value = { ...organiser, ...organiserTokens.value };
  addRaced(tables);
  const here = storedDrafts();
  const known = new Set(Object.values(here).map(({ table }) => JSON.stringify(table)));
  const written = Object.entries(drafts)
    .filter(([, { table }]) => !known.has(JSON.stringify(table)))
    .map(([id, draft]) => {
      const freeId = id in here ? `${id}-${Date.now()}` : id;
      return writeStored("localStorage", DRAFT_PREFIX + freeId, draft);
    });
  const added = written.filter(Boolean).length;
  return { added, refused: written.length - added };
}

function storedDrafts(): Record<string, Draft> {
  const ids = storedKeysAfter("localStorage", DRAFT_PREFIX);
  return Object.fromEntries(
    ids.map((id) => [id, readStored<Draft>("localStorage", DRAFT_PREFIX + id, {})]),
  );
}
