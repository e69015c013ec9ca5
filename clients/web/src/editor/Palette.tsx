import { useEffect, useRef, useState } from "preact/hooks";
import { pieceOf } from "../draw/props";
import { fetchProps } from "../net/editing";
import type { PropInfo } from "../net/protocol";
import { Choices } from "../ui/Choices";
import { useAnswer } from "../ui/useLoaded";
import type { Draft } from "./draft";
import { drawable, type FilePart, type Kind } from "./table";

const PICTURE_PX = 96;
const SHELVES: { value: Kind; name: string }[] = [
  { value: "obstacles", name: "Things" },
  { value: "ramps", name: "Ramps" },
  { value: "pits", name: "Pits" },
  { value: "patches", name: "Spills" },
  { value: "decals", name: "Flat" },
];

export function Palette({ draft }: { draft: Draft }) {
  const [shelf, setShelf] = useState<Kind>("obstacles");
  const props = useAnswer("props", fetchProps).value?.props ?? [];
  return (
    <>
      <Choices
        label="Put on the table"
        look="tabs"
        choices={SHELVES}
        chosen={shelf}
        choose={setShelf}
      />
      <div class="palette">
        {props
          .filter(({ kind }) => kind === shelf)
          .map((prop) => (
            <button
              key={`${prop.kind} ${prop.part.name}`}
              type="button"
              title={`${prop.part.name}`}
              aria-label={`${prop.part.name}`}
              aria-pressed={draft.tool.value === prop}
              onClick={() => {
                draft.tool.value = draft.tool.value === prop ? null : prop;
              }}
            >
              <PropPicture prop={prop} />
            </button>
          ))}
      </div>
    </>
  );
}

function PropPicture({ prop }: { prop: PropInfo }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen) return;
    const part = drawable({ ...(prop.part as unknown as FilePart), x: 0, y: 0, angle: 0 });
    const scale = (0.86 * PICTURE_PX) / Math.max(part.w, part.h);
    pen.setTransform(scale, 0, 0, scale, PICTURE_PX / 2, PICTURE_PX / 2);
    pieceOf(part, prop.kind).paint(pen);
  }, [prop]);
  return <canvas ref={canvas} width={PICTURE_PX} height={PICTURE_PX} />;
}
