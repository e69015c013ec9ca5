import { useState } from "preact/hooks";
import { type BoardName, fetchBoard } from "../net/api";
import type { Board } from "../net/protocol";
import { Toggle } from "./Choices";
import { Dialog } from "./Dialog";
import { clockTime } from "./format";
import { MEDALS, Medal, medalFor } from "./Medal";
import { useTables } from "./ownTables";
import { replayLink } from "./place";
import { Select } from "./Select";
import { useAnswer, useCatalogue } from "./useLoaded";

/** The props say which board to open at. */
export function Records(first: Partial<BoardName>) {
  return (
    <Dialog title="Records">
      <Boards {...first} />
    </Dialog>
  );
}

function Boards(first: Partial<BoardName>) {
  const [tables, cars] = [useTables(first.table), useCatalogue()?.cars ?? []];
  const [chosen, choose] = useState(first);
  const {
    table = tables[0]?.name ?? "",
    route = "main",
    car = cars[0]?.id ?? "",
    tyres = false,
  } = chosen;
  const board = { table, route, car, tyres };
  const routes = tables.find(({ name }) => name === table)?.routes ?? [];
  const { value, problem } = useAnswer(JSON.stringify(board), () => fetchBoard(board));
  return (
    <>
      <div class="choosers">
        <Select
          label="Table"
          value={table}
          options={tables.map(({ name, title }) => [name, title])}
          choose={(table) => choose({ ...board, table, route: "main" })}
        />
        <Select
          label="Route"
          value={route}
          options={routes.map(({ name, title }) => [name, title])}
          choose={(route) => choose({ ...board, route })}
        />
        <Select
          label="Car"
          value={car}
          options={cars.map(({ id, name }) => [id, name])}
          choose={(car) => choose({ ...board, car })}
        />
      </div>
      <Toggle label="With real tyres" on={tyres} set={(tyres) => choose({ ...board, tyres })} />
      <div class="board">{value ? <Entries {...value} /> : <p role="status">{problem}</p>}</div>
    </>
  );
}

function Entries({ entries, medals }: Board) {
  return (
    <>
      {medals && (
        <p class="row spread quiet">
          {MEDALS.map((medal) => (
            <span key={medal} class="who">
              <Medal medal={medal} /> {clockTime(medals[medal])}
            </span>
          ))}
        </p>
      )}
      {!entries.length && <p>Nobody has set a lap here yet. Any race or time trial counts.</p>}
      <ol aria-label="Best laps">
        {entries.map(({ id, rank, name, time, replay, racer, began, mine }) => (
          <li key={id} class={mine ? "who mine" : "who"}>
            <b>{rank}</b>
            <bdi>{name}</bdi>
            {mine && <span class="badge">You</span>}
            <Medal medal={medalFor(time, medals)} />
            <span class="points">{clockTime(time)}</span>
            <a href={replayLink({ replay, car: racer, at: began })} target="_blank" rel="noopener">
              Watch
            </a>
          </li>
        ))}
      </ol>
    </>
  );
}
