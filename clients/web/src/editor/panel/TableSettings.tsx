import { THEME_NAMES } from "../../draw/table/themes";
import { Select } from "../../ui/widgets/Select";
import { Toggle } from "../../ui/widgets/Toggle";
import type { Draft } from "../draft";
import { withEdge } from "../table/parts";
import { routeNames, routeOf } from "../table/routes";
import { roadBox, titleOf } from "../table/tableFile";
import { TextField, wordOptions } from "./fields";

const EDGE_MARGIN = 380;

/** What all of a table's routes share. */
export function TableSettings({ draft }: { draft: Draft }) {
  const table = draft.table.value;
  const everyPoint = routeNames(table)
    .map((name) => routeOf(table, name))
    .flatMap((route) => [route, ...(route.branches ?? [])])
    .flatMap((road) => road.centre);
  const { left, top, right, bottom } = roadBox(everyPoint, EDGE_MARGIN);
  return (
    <section class="stack" aria-label="The table">
      <div class="field-row">
        <TextField
          draft={draft}
          label="Title"
          value={table.title}
          placeholder={titleOf(table)}
          apply={(title) => ({ ...table, title })}
        />
        <Select
          label="Surface"
          value={table.theme ?? "playmat"}
          options={wordOptions(THEME_NAMES)}
          onChange={(theme) => draft.change({ ...table, theme })}
        />
      </div>
      <TextField
        draft={draft}
        label="A line about it"
        value={table.blurb}
        maxLength={120}
        apply={(blurb) => ({ ...table, blurb })}
      />
      <Toggle
        label="An edge to fall off"
        checked={Boolean(table.course?.table)}
        onChange={(on) =>
          draft.change(withEdge(table, on ? [left, top, right, bottom] : undefined))
        }
      />
    </section>
  );
}
