import { spliced } from "../../arrays";
import { useCatalogue } from "../useServerData";
import { Select } from "./Select";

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
      n ? [`${name}/${route.name}`, `${title}: ${route.title}`] : [name, title],
    ),
  );
  const titles = new Map(choices);
  return (
    <div class="playlist">
      <Select
        key={entries.length}
        label={label}
        value=""
        disabled={entries.length >= most}
        options={[["", entries.length ? "Add another…" : "Every table, or choose…"], ...choices]}
        onChange={(entry) => entry && onChange([...entries, entry])}
      />
      <ol class="row small-buttons">
        {entries.map((entry, n) => (
          <li key={`${n} ${entry}`}>
            <button
              type="button"
              title="Take it off"
              onClick={() => onChange(spliced(entries, n, 1))}
            >
              {n + 1}. {titles.get(entry) ?? entry} ×
            </button>
          </li>
        ))}
      </ol>
    </div>
  );
}
