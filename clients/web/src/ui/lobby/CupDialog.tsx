import { t } from "@lingui/core/macro";
import { spliced } from "../../arrays";
import type { RoomInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { tableTitle } from "../../serverText/names";
import { useDaily } from "../daily/useDaily";
import { useCatalogue, useTableSummaries } from "../useServerData";
import { ConfirmButton } from "../widgets/ConfirmButton";
import { Dialog } from "../widgets/Dialog";
import { Select } from "../widgets/Select";
import { Toggle } from "../widgets/Toggle";
import { asCupTables, cupPlan } from "./cupPlan";
import { racesDoneInCup } from "./raceChanges";

interface Props {
  session: RoomSession;
  room: RoomInfo;
}

/** Lets the host choose a cup's tables or put them to a vote, and start the cup again. */
export function CupDialog({ session, room }: Props) {
  const { options } = room;
  const done = racesDoneInCup(room);
  return (
    <Dialog
      title={t({
        message: "Next tables",
        comment: "A button: choose the tables of the cup's next races",
      })}
    >
      <Toggle
        label={t`After each race, everyone votes for the next table`}
        checked={options.vote}
        onChange={(vote) => session.send({ type: "configure", vote })}
      />
      {!options.vote && options.cup > 1 && <CupTables session={session} room={room} done={done} />}
      {options.cup === 1 && (
        <p class="secondary-text">{t`To choose several tables ahead, add races to the cup.`}</p>
      )}
      {done > 0 && (
        <ConfirmButton
          label={t`Start the cup again…`}
          confirmLabel={t`Clear the points`}
          onConfirm={() => session.send({ type: "reset_cup" })}
        >{t`Everyone goes back to no points.`}</ConfirmButton>
      )}
    </Dialog>
  );
}

function CupTables({ session, room: { options }, done }: Props & { done: number }) {
  const listed = useCatalogue()?.tables ?? [];
  const names = listed.map(({ name }) => name);
  const plan = cupPlan(options, done, names);
  const toCome = plan.slice(done);
  const others = useTableSummaries([...new Set(toCome)].filter((name) => !names.includes(name)));
  const today = useDaily().daily?.table;
  const choicesFor = (table: string): [string, string][] => {
    const own = others.filter(({ name }) => name === table && name !== today);
    const choices = [...own, ...listed].map((each): [string, string] => [
      each.name,
      tableTitle(each),
    ]);
    return today ? [...choices, [today, t`Table of the day`]] : choices;
  };
  const choose = (race: number, table: string) =>
    session.send({
      type: "configure",
      cup_tables: asCupTables(spliced(plan, race, 1, table), names),
      table: race === done ? table : options.table,
    });
  return (
    <div class="cup-tables">
      {toCome.map((table, n) => (
        <Select
          key={done + n}
          label={t({
            message: `Race ${{ number: done + n + 1 }}`,
            comment: "Noun: which race of a cup",
          })}
          value={table}
          options={choicesFor(table)}
          onChange={(chosen) => choose(done + n, chosen)}
        />
      ))}
    </div>
  );
}
