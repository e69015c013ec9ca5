import type { PartKind } from "../../draw/props/paintPart";
import type { Draft } from "../draft";
import { changePart, partsOf } from "../table/parts";
import type { FilePart, TableFile } from "../table/tableFile";
import { Slider } from "./fields";

const DEGREES_PER_RADIAN = 180 / Math.PI;

/** The settings of one thing that lies on the table. */
export function PartSettings({
  draft,
  kind,
  index,
}: {
  draft: Draft;
  kind: PartKind;
  index: number;
}) {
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
