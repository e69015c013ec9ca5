import { useState } from "preact/hooks";
import { downloadFile } from "../downloadFile";
import { MODES, type RaceWithPlayers } from "../net/protocol";
import { clockTime, dateAndTime } from "../ui/format";
import { replayLink } from "../ui/pageAddress";
import { useAction } from "../ui/useAction";
import { useCatalogue, useTableTitles } from "../ui/useServerData";
import { Dialog } from "../ui/widgets/Dialog";
import { ChoiceField, ErrorText, Field, Form, type FormValues } from "../ui/widgets/Form";
import { deleteAt, fetchRacesCsv } from "./adminApi";
import { ErasePlayer } from "./RecordsTab";
import { ConfirmedAct, List, Section, useAdmin } from "./widgets";

const PAGE = 50;
const DAY_SECONDS = 24 * 3600;

/** The history: filtered, a page at a time, or all as CSV. */
export function RacesTab() {
  const [query, setQuery] = useState("");
  const [before, setBefore] = useState<number>();
  const races = useAdmin<RaceWithPlayers[]>(
    `races?limit=${PAGE}&${query}${before ? `&before=${before}` : ""}`,
  );
  const { run, error } = useAction();
  const tables = useCatalogue()?.tables ?? [];
  const titleOf = useTableTitles();
  const filter = async (values: FormValues) => {
    setQuery(queryFor(values));
    setBefore(undefined);
    races.refresh();
  };
  return (
    <Section title="Races">
      <Form inline submitLabel="Show" onSubmit={filter}>
        <ChoiceField
          label="Table"
          name="table"
          options={[
            ["", "Any"],
            ...tables.map(({ name, title }): [string, string] => [name, title]),
          ]}
        />
        <ChoiceField
          label="Mode"
          name="mode"
          options={[
            ["", "Any"],
            ...Object.entries(MODES).map(([name, { label }]): [string, string] => [
              name,
              label.title,
            ]),
          ]}
        />
        <Field label="Room code" name="room" />
        <Field label="Driver's name" name="name" />
        <Field label="From" name="since" type="date" />
        <Field label="To" name="until" type="date" />
      </Form>
      <List from={races} empty="No races match.">
        {(race) => (
          <li key={race.id} class="row">
            <span>{dateAndTime(race.finished_at)}</span>
            <bdi>{race.standings[0]?.name}</bdi>
            <span class="secondary-text grow">
              won on {titleOf(race.table)} {race.room && "in"}{" "}
              <bdi>{race.room_name || race.room}</bdi>
            </span>
            {race.private && <span class="badge">Private</span>}
            <a href={replayLink({ replay: race.replay })} target="_blank" rel="noopener">
              Replay
            </a>
            <Dialog title="Result" label={`Result of race ${race.id}`}>
              <RaceDetails race={race} onChange={races.refresh} />
            </Dialog>
          </li>
        )}
      </List>
      <div class="row">
        <button type="button" disabled={!before} onClick={() => setBefore(undefined)}>
          Newest
        </button>
        <button
          type="button"
          disabled={races.value?.length !== PAGE}
          onClick={() => setBefore(races.value?.[PAGE - 1]?.id)}
        >
          Older
        </button>
        <button
          type="button"
          onClick={() => run(async () => downloadFile("races.csv", await fetchRacesCsv(query)))}
        >
          Export as CSV
        </button>
      </div>
      <ErrorText text={error} />
    </Section>
  );
}

/** Both days are the operator's own, and are included whole. */
function queryFor({ since, until, ...texts }: FormValues): string {
  const midnight = (day: string) => new Date(`${day}T00:00`).getTime() / 1000;
  const times = { since: since && midnight(since), until: until && midnight(until) + DAY_SECONDS };
  const given = Object.entries({ ...texts, ...times }).filter(([, value]) => value);
  return `${new URLSearchParams(given.map(([key, value]) => [key, `${value}`.trim()]))}`;
}

function RaceDetails({ race, onChange }: { race: RaceWithPlayers; onChange(): void }) {
  return (
    <>
      <ol class="admin-list small-buttons">
        {race.standings.map(({ place, name, finish_time, points }, n) => (
          <li key={place} class="row">
            <b>{place}</b>
            <bdi class="grow">{name}</bdi>
            {points ?? clockTime(finish_time)}
            <ErasePlayer player={race.players[n]} name={name} onDone={onChange} />
          </li>
        ))}
      </ol>
      <ConfirmedAct
        title="Delete the replay"
        label="Delete the replay"
        act={() => deleteAt("replays", race.replay)}
        onDone={onChange}
      >
        The result and any records stay.
      </ConfirmedAct>
    </>
  );
}
