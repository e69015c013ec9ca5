import type { PartKind } from "../draw/props/paintPart";
import { THEME_NAMES } from "../draw/table/themes";
import { Select } from "../ui/widgets/Select";
import { Toggle } from "../ui/widgets/Toggle";
import type { Draft } from "./draft";
import {
  changePart,
  type FilePart,
  partsOf,
  removeSelection,
  roadBox,
  setBank,
  setWidth,
  type TableFile,
  widthAt,
  withEdge,
} from "./tableFile";

const DEGREES_PER_RADIAN = 180 / Math.PI;
const EDGE_MARGIN = 380;

interface SliderProps {
  draft: Draft;
  label: string;
  value: number;
  range: [least: number, most: number, step: number];
  apply(value: number): TableFile;
}

function Slider({ draft, label, value, range: [min, max, step], apply }: SliderProps) {
  return (
    <label class="slider">
      <span>{label}</span>
      <input
        type="range"
        {...{ min, max, step, value }}
        onInput={(event) => draft.change(apply(event.currentTarget.valueAsNumber), label)}
        onChange={() => draft.endGesture()}
      />
      <output>{Number(value.toPrecision(3))}</output>
    </label>
  );
}

/** The settings of the selected point or part or, with nothing selected, of the whole table. */
export function Inspector({ draft }: { draft: Draft }) {
  const [table, selection] = [draft.table.value, draft.selection.value];
  if (!selection) return <TableSettings draft={draft} />;
  const { kind, index } = selection;
  const deleteSelection = () => {
    draft.selection.value = null;
    draft.change(removeSelection(table, selection));
  };
  return (
    <section class="stack" aria-label="Chosen">
      <div class="row space-between">
        <h2>{kind === "centre" ? `Point ${index + 1}` : partsOf(table, kind)[index]?.name}</h2>
        <button type="button" onClick={deleteSelection}>
          Delete
        </button>
      </div>
      {kind === "centre" ? (
        <>
          <Slider
            draft={draft}
            label="Width"
            value={widthAt(table, index)}
            range={[80, 600, 10]}
            apply={(width) => setWidth(table, index, width)}
          />
          <Slider
            draft={draft}
            label="Bank"
            value={table.banks?.[index] ?? 0}
            range={[-0.5, 0.5, 0.05]}
            apply={(bank) => setBank(table, index, bank)}
          />
        </>
      ) : (
        <PartSliders draft={draft} kind={kind} index={index} />
      )}
    </section>
  );
}

function PartSliders({ draft, kind, index }: { draft: Draft; kind: PartKind; index: number }) {
  const table = draft.table.value;
  const part = partsOf(table, kind)[index];
  const { angle = 0, lift = 0.0015, grip = 1 } = part ?? {};
  const set = (changes: object) => changePart(table, kind, index, changes);
  if (part && kind === "set_pieces") return <SetPieceSliders draft={draft} part={part} set={set} />;
  return (
    <>
      <Slider
        draft={draft}
        label="Turn"
        value={Math.round(angle * DEGREES_PER_RADIAN)}
        range={[-180, 180, 1]}
        apply={(turn) => set({ angle: Number((turn / DEGREES_PER_RADIAN).toFixed(3)) })}
      />
      {kind === "ramps" && (
        <Slider
          draft={draft}
          label="Lift"
          value={lift}
          range={[0.0005, 0.005, 0.0001]}
          apply={(lift) => set({ lift })}
        />
      )}
      {kind === "patches" && (
        <Slider
          draft={draft}
          label="Grip"
          value={grip}
          range={[0.1, 1.5, 0.05]}
          apply={(grip) => set({ grip })}
        />
      )}
    </>
  );
}

interface SetPieceProps {
  draft: Draft;
  part: FilePart;
  set(changes: Partial<FilePart>): TableFile;
}

function SetPieceSliders({ draft, part, set }: SetPieceProps) {
  const { x, y, to = [x, y], period = 10, seconds = 1 } = part;
  const [angle, travel] = [Math.atan2(to[1] - y, to[0] - x), Math.hypot(to[0] - x, to[1] - y)];
  const aim = (angle: number, travel: number) =>
    set({
      to: [Math.round(x + travel * Math.cos(angle)), Math.round(y + travel * Math.sin(angle))],
    });
  return (
    <>
      <Slider
        draft={draft}
        label="Aim"
        value={Math.round(angle * DEGREES_PER_RADIAN)}
        range={[-180, 180, 1]}
        apply={(turn) => aim(turn / DEGREES_PER_RADIAN, travel)}
      />
      <Slider
        draft={draft}
        label="Travel"
        value={Math.round(travel)}
        range={[40, Math.min(Math.floor(130 * seconds) * 10, 1500), 10]}
        apply={(travel) => aim(angle, travel)}
      />
      <Slider
        draft={draft}
        label="Every"
        value={period}
        range={[Math.ceil(2 * seconds + 2), 30, 1]}
        apply={(period) => set({ period })}
      />
    </>
  );
}

function TableSettings({ draft }: { draft: Draft }) {
  const table = draft.table.value;
  const { left, top, right, bottom } = roadBox(table, EDGE_MARGIN);
  const widen = (width: number): TableFile => ({
    ...table,
    half_width: width / 2,
    widths: table.widths?.map((each) =>
      Math.round((each * width) / (2 * (table.half_width ?? 120))),
    ),
  });
  return (
    <section class="stack" aria-label="The table">
      <div class="field-row">
        <label class="field">
          <span>Title</span>
          <input
            value={table.title ?? ""}
            maxLength={64}
            onInput={(event) =>
              draft.change({ ...table, title: event.currentTarget.value }, "title")
            }
          />
        </label>
        <Select
          label="Surface"
          value={table.theme ?? "playmat"}
          options={THEME_NAMES.map((name) => [
            name,
            name.replace(/./, (first) => first.toUpperCase()),
          ])}
          onChange={(theme) => draft.change({ ...table, theme })}
        />
      </div>
      <Slider
        draft={draft}
        label="Road"
        value={2 * (table.half_width ?? 120)}
        range={[140, 400, 10]}
        apply={widen}
      />
      <div class="row space-between">
        <Toggle
          label="An edge to fall off"
          checked={Boolean(table.course?.table)}
          onChange={(on) =>
            draft.change(withEdge(table, on ? [left, top, right, bottom] : undefined))
          }
        />
        <Toggle
          label="Sprint"
          checked={Boolean(table.open)}
          onChange={(open) => draft.change({ ...table, open })}
        />
      </div>
    </section>
  );
}
