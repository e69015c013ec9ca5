import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import type { FoundTable } from "../../net/protocol";
import { fetchVersions } from "../../net/savedTablesApi";
import { dateAndTime } from "../format";
import { useRequest } from "../useQueries";
import { Select } from "../widgets/Select";
import { isOldVersion } from "./useSavedTables";

/** Shown only for an old version. `children` are the way to the newest. */
export function OldVersionNotice(props: { found: FoundTable; children: ComponentChildren }) {
  if (!isOldVersion(props.found)) return null;
  return (
    <div class="notice row space-between small-buttons">
      <p>{t`This is an old version of this table.`}</p>
      {props.children}
    </div>
  );
}

/** Shown only for a table with several versions. */
export function VersionChoice(props: { found: FoundTable; onChoose(name: string): void }) {
  const { table, version } = props.found;
  const versions = useRequest(["versions", table.id], () => fetchVersions(table.id)).value ?? [];
  if (versions.length < 2) return null;
  return (
    <Select
      label={t`Version`}
      value={version.name}
      options={versions.map(({ name, number, saved_at }): [string, string] => [
        name,
        name === table.name
          ? t`Version ${number}, the newest`
          : t`Version ${number}, saved ${{ dateAndTime: dateAndTime(saved_at) }}`,
      ])}
      onChange={props.onChoose}
    />
  );
}
