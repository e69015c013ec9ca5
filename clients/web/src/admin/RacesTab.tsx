import { useRef, useState } from "preact/hooks";
import { downloadFile } from "../downloadFile";
import {
  type ListedTournament,
  MODES,
  type ModeName,
  type RaceWithPlayers,
  type Result,
} from "../net/protocol";
import { clockTime, dateAndTime } from "../ui/format";
import { replayLink } from "../ui/pageAddress";
import { useAction } from "../ui/useAction";
import { useCatalogue, useTableTitles } from "../ui/useServerData";
import { Dialog } from "../ui/widgets/Dialog";
import { ChoiceField, ErrorText, Field, Form, type FormValues } from "../ui/widgets/Form";
import { deleteAt, fetchRacesCsv } from "./adminApi";
import { BanPerson } from "./BansTab";
import { place } from "./consoleAddress";
import { ErasePlayer } from "./erasing";
import { pluralise } from "./pluralise";
import { raceQuery } from "./raceQuery";
import { ConfirmedAct, List, PlayerId, Section, useAdmin } from "./widgets";

const PAGE = 50;

/** The history: filtered, a page at a time, or all as CSV. */
export function RacesTab() {
  const { tournament } = place.value;
  const [query, setQuery] = useState(raceQuery({ tournament }));
  const fields = useRef<HTMLDivElement>(null);
  const [before, setBefore] = useState<number>();
  const races = useAdmin<RaceWithPlayers[]>(
    `races?limit=${PAGE}&${query}${before ? `&before=${before}` : ""}`,
  );
  const { run, error } = useAction();
  const tables = useCatalogue()?.tables ?? [];
  const titleOf = useTableTitles();
  const filter = async (values: FormValues) => {
    setQuery(raceQuery(values));
    setBefore(undefined);
    races.refresh();
  };
  const exportRaces = async () => {
    const form = fields.current?.querySelector("form") ?? undefined;
    const values = Object.fromEntries(new FormData(form)) as FormValues;
    await filter(values); // so that the list shows what the file holds
    downloadFile("races.csv", await fetchRacesCsv(raceQuery(values)));
  };
  return (
    <Section title="Races">
      <div ref={fields}>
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
          <TournamentField first={tournament} />
          <Field label="Room code" name="room" />
          <Field label="Part of a name" name="name" />
          <Field label="From" name="since" type="date" />
          <Field label="To" name="until" type="date" />
        </Form>
      </div>
      <List from={races} empty="No races match.">
        {(race) => (
          <li key={race.id} class="row">
            <span>{dateAndTime(race.finished_at)}</span>
            <bdi>{race.standings[0]?.name}</bdi>
            <span class="secondary-text grow">
              {[
                modeOf(race)?.label.title,
                titleOf(race.table),
                race.standings[0] && featOf(race, race.standings[0]),
              ]
                .filter(Boolean)
                .join(" · ")}
              {race.room && " · "}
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
        <button type="button" onClick={() => run(exportRaces)}>
          Export as CSV
        </button>
      </div>
      <ErrorText text={error} />
    </Section>
  );
}

function TournamentField({ first }: { first?: string }) {
  const latest = useAdmin<ListedTournament[]>("tournaments").value ?? [];
  const options = latest.map(({ id, name }): [string, string] => [id, name]);
  if (first && !latest.some(({ id }) => id === first)) options.unshift([first, first]);
  return (
    <ChoiceField
      label="Tournament"
      name="tournament"
      first={first}
      options={[["", "Any"], ...options]}
    />
  );
}

/** A race whose replay had gone before there was a history has no mode. */
function modeOf({ mode }: RaceWithPlayers): (typeof MODES)[ModeName] | undefined {
  return MODES[mode as ModeName];
}

/** What gave a driver their place, as on the results screen. */
function featOf(race: RaceWithPlayers, { points, best_lap, finish_time }: Result): string {
  if (points !== null) return pluralise(points, "round");
  if (modeOf(race)?.against_clock)
    return best_lap === null ? "no lap" : `best lap ${clockTime(best_lap)}`;
  return finish_time === null ? "unfinished" : clockTime(finish_time);
}

function RaceDetails({ race, onChange }: { race: RaceWithPlayers; onChange(): void }) {
  return (
    <>
      <ol class="admin-list small-buttons">
        {race.standings.map((result, n) => {
          const [name, player] = [result.name, race.players[n]];
          return (
            <li key={result.racer} class="row">
              <b>{result.place}</b>
              <span class="grow">
                <bdi>{name}</bdi> <span class="secondary-text">{featOf(race, result)}</span>
                {player && <PlayerId player={player} />}
              </span>
              {player && (
                <>
                  <BanPerson person={{ player, name }} />
                  <ErasePlayer player={player} name={name} onDone={onChange} />
                </>
              )}
            </li>
          );
        })}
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
