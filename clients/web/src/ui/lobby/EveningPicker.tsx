import { t } from "@lingui/core/macro";
import { useLayoutEffect, useRef } from "preact/hooks";
import { language, translate } from "../../i18n/i18n";
import { modeOf } from "../../modes";
import type { RoomInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { useTables } from "../uploadedTables";
import { RadioGroup } from "../widgets/RadioGroup";
import { PICTURE_SIZE, paintEvening } from "./eveningArt";
import { EVENINGS, type Evening, eveningOf } from "./evenings";
import { changeRace } from "./raceChanges";

const RESOLUTION = 2;

/** The host's one choice: which kind of evening this is. */
export function EveningPicker({ session, room }: { session: RoomSession; room: RoomInfo }) {
  const { options } = room;
  const routes = useTables(options.table).find(({ name }) => name === options.table)?.routes ?? [];
  const loops = routes.filter(({ open }) => !open).map(({ name }) => name);
  const choose = (evening: Evening | undefined) => {
    if (!evening) return;
    const leavesSprint = modeOf(evening.options).needs_loop && !loops.includes(options.route);
    changeRace(session, room, { ...evening.options, ...(leavesSprint && { route: loops[0] }) });
  };
  return (
    <RadioGroup
      label={t`What shall we play?`}
      variant="evenings"
      selected={eveningOf(options)}
      onChange={choose}
      choices={EVENINGS.map((evening) => ({
        value: evening,
        name: translate(evening.title),
        content: (
          <>
            <EveningPicture name={evening.name} />
            {translate(evening.title)}
          </>
        ),
        disabled: modeOf(evening.options).needs_loop && !loops.length,
      }))}
    />
  );
}

function EveningPicture({ name }: Pick<Evening, "name">) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const ctx = canvas.current?.getContext("2d");
    if (!ctx) return;
    ctx.setTransform(RESOLUTION, 0, 0, RESOLUTION, 0, 0);
    paintEvening(ctx, name);
  }, [name, language.value]);
  const { w, h } = PICTURE_SIZE;
  return <canvas ref={canvas} width={w * RESOLUTION} height={h * RESOLUTION} />;
}
