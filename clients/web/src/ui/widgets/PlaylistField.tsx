import { t } from "@lingui/core/macro";
import { spliced } from "../../arrays";
import { isolated } from "../../i18n/i18n";
import { routeName, tableTitle } from "../../serverText/names";
import { SurpriseButton } from "../daily/SurpriseButton";
import { useDaily } from "../daily/useDaily";
import { addDays, dailyName, generatedLabel } from "../generatedTables";
import { useCatalogue } from "../useServerData";
import { Select } from "./Select";

const DAYS_OFFERED = 7;

interface Props {
  label: string;
  /** Each is a table's name, perhaps with a slash and a route's. */
  entries: string[];
  most: number;
  onChange(entries: string[]): void;
}

/** Builds a list of tables and routes, in order. */
export function PlaylistField({ label, entries, most, onChange }: Props) {
  const choices = (useCatalogue()?.tables ?? []).flatMap(({ name, title, routes }) =>
    routes.map((route, n): [string, string] =>
      n
        ? [
            `${name}/${route.name}`,
            `${tableTitle({ name, title })}: ${routeName(name, route.title)}`,
          ]
        : [name, tableTitle({ name, title })],
    ),
  );
  const titles = new Map(choices);
  const titleOf = (entry: string) => titles.get(entry) ?? generatedLabel(entry) ?? entry;
  const days = useLatestDays().map((table): [string, string] => [table, titleOf(table)]);
  return (
    <div class="playlist">
      <Select
        key={entries.length}
        label={label}
        value=""
        disabled={entries.length >= most}
        options={[
          ["", entries.length ? t`Add another…` : t`Every table, or choose…`],
          ...choices,
          ...days,
        ]}
        onChange={(entry) => entry && onChange([...entries, entry])}
      />
      <ol class="row small-buttons">
        {entries.map((entry, n) => (
          <li key={`${n} ${entry}`}>
            <button
              type="button"
              title={t({ message: "Take it off", comment: "Remove a table from the list" })}
              onClick={() => onChange(spliced(entries, n, 1))}
            >
              {n + 1}. {isolated(titleOf(entry))} ×
            </button>
          </li>
        ))}
      </ol>
      {entries.length < most && (
        <div class="row small-buttons playlist-more">
          <SurpriseButton
            label={t`Add a surprise table`}
            onMade={({ name }) => onChange([...entries, name])}
          />
        </div>
      )}
    </div>
  );
}

/** The names of their tables, today's first. */
function useLatestDays(): string[] {
  const { daily } = useDaily();
  if (!daily) return [];
  return Array.from({ length: DAYS_OFFERED }, (_, n) => addDays(daily.date, -n))
    .filter((date) => date >= daily.first_date)
    .map(dailyName);
}
