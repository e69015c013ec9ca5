import { useState } from "preact/hooks";
import type { ListedTournament } from "../net/protocol";
import { dateAndTime } from "../ui/format";
import { deleteAt } from "./adminApi";
import { linkTo } from "./consoleAddress";
import { pluralise } from "./pluralise";
import { ConfirmedAct, List, Section, useAdmin } from "./widgets";

const PAGE = 50;

/** Every tournament that the server keeps, whoever made it. */
export function TournamentsTab() {
  const [offset, setOffset] = useState(0);
  const tournaments = useAdmin<ListedTournament[]>(`tournaments?limit=${PAGE}&offset=${offset}`);
  const hasOlder = tournaments.value?.length === PAGE;
  return (
    <Section title="Tournaments">
      <List from={tournaments} empty="There are none. Anyone can make one from the start page.">
        {({ id, name, phase, entrants, champion, changed }) => (
          <li key={id} class="row">
            <a href={`.?${new URLSearchParams({ tournament: id })}`} target="_blank" rel="noopener">
              <bdi>{name}</bdi>
            </a>
            <span class="secondary-text grow">
              {id} · {pluralise(entrants, "driver")} ·{" "}
              {champion ? <bdi>won by {champion}</bdi> : phase.replace("_", "-")} ·{" "}
              {dateAndTime(changed)}
            </span>
            <a href={linkTo({ tab: "Races", tournament: id })} aria-label={`Races of ${name}`}>
              Races
            </a>
            <ConfirmedAct
              title="Delete"
              label={`Delete ${name}`}
              act={() => deleteAt("tournaments", id)}
              onDone={tournaments.refresh}
            >
              Delete <bdi>{name}</bdi>, and close its heats? Its races stay in the history.
            </ConfirmedAct>
          </li>
        )}
      </List>
      {(offset > 0 || hasOlder) && (
        <div class="row">
          <button type="button" disabled={!offset} onClick={() => setOffset(0)}>
            Newest
          </button>
          <button type="button" disabled={!hasOlder} onClick={() => setOffset(offset + PAGE)}>
            Older
          </button>
        </div>
      )}
    </Section>
  );
}
