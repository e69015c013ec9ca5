import { Select } from "../../ui/widgets/Select";
import { Toggle } from "../../ui/widgets/Toggle";
import type { Draft } from "../draft";
import { changeStretch, SURFACES } from "../table/marks";
import { setBank, setWidth, widthAt } from "../table/roadShape";
import { curveOf, roadOf } from "../table/routes";
import { withPointAfter } from "../table/selection";
import { isPartKind, type Selection, type Stretch, type StretchKind } from "../table/tableFile";
import { Slider, TextField, wordOptions } from "./fields";
import { PartSettings } from "./PartSettings";
import { thingName } from "./problemWords";

const NO_LIMIT = 700;

/** The settings of the selected point, mark or part. */
export function SelectionSettings({ draft, kind, index }: Selection & { draft: Draft }) {
  const name = thingName(draft.table.value, { kind, index });
  return (
    <section class="stack" aria-label="Chosen">
      <div class="row">
        <h2 class="grow">{name}</h2>
        <button type="button" onClick={() => draft.deleteSelection()}>
          Delete
        </button>
        <button type="button" onClick={() => draft.select(null)}>
          Done
        </button>
      </div>
      {isPartKind(kind) ? (
        <PartSettings draft={draft} kind={kind} index={index} />
      ) : kind === "centre" ? (
        <PointSettings draft={draft} index={index} />
      ) : (
        kind !== "timelines" && <StretchSettings draft={draft} kind={kind} index={index} />
      )}
    </section>
  );
}

function PointSettings({ draft, index }: { draft: Draft; index: number }) {
  const [table, road] = [draft.table.value, draft.road.value];
  const addPoint = () => {
    draft.change(withPointAfter(table, road, index));
    draft.select({ kind: "centre", index: index + 1 });
  };
  return (
    <>
      <Slider
        draft={draft}
        label="Width"
        value={widthAt(table, road, index)}
        range={[80, 600, 10]}
        apply={(width) => setWidth(table, road, index, width)}
      />
      <Slider
        draft={draft}
        label="Bank"
        value={roadOf(table, road).banks?.[index] ?? 0}
        range={[-0.5, 0.5, 0.05]}
        apply={(bank) => setBank(table, road, index, bank)}
      />
      <button type="button" onClick={addPoint}>
        Add a point after it
      </button>
    </>
  );
}

function StretchSettings({
  draft,
  kind,
  index,
}: {
  draft: Draft;
  kind: StretchKind;
  index: number;
}) {
  const [table, road] = [draft.table.value, draft.road.value];
  const stretch = roadOf(table, road)[kind]?.[index] as Stretch;
  const curve = curveOf(table, road);
  const set = (changes: Partial<Stretch>) => changeStretch(table, road, kind, index, changes);
  const { start, end } = stretch;
  return (
    <>
      <Slider
        draft={draft}
        label="Length"
        value={Math.round(end < start ? curve.within(end - start) : end - start)}
        range={[40, Math.min(curve.length - 40, 4000), 10]}
        apply={(length) => set({ end: Math.round(curve.within(start + length)) })}
      />
      {kind === "surfaces" && (
        <Select
          label="Made of"
          value={stretch.surface ?? ""}
          options={wordOptions(SURFACES)}
          onChange={(surface) => draft.change(set({ surface }))}
        />
      )}
      {kind === "barriers" && (
        <Select
          label="Side"
          value={stretch.side ?? "both"}
          options={wordOptions(["both", "left", "right"])}
          onChange={(side) => draft.change(set({ side }))}
        />
      )}
      {kind === "zones" && (
        <>
          <TextField
            draft={draft}
            label="Zone's name"
            value={stretch.name}
            apply={(name) => set({ name })}
          />
          <Slider
            draft={draft}
            label="Limit"
            value={stretch.speed_limit ?? NO_LIMIT}
            range={[60, NO_LIMIT, 10]}
            apply={(limit) => set({ speed_limit: limit < NO_LIMIT ? limit : undefined })}
          />
          <Toggle
            label="Mends a car that stops in it"
            checked={Boolean(stretch.pit)}
            onChange={(pit) => draft.change(set({ pit }))}
          />
        </>
      )}
    </>
  );
}
