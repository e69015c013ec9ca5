import type { Bracket, Heat, HeatDriver } from "../../net/protocol";
import { clockTime } from "../format";
import { address, replayLink, roomLink } from "../pageAddress";
import { useTableTitles } from "../useServerData";

/** The bracket, with the newest round first so that a stream needs no scrolling. */
export function Rounds({ bracket: { rounds, you } }: { bracket: Bracket }) {
  const titleOf = useTableTitles();
  return (
    <div class="rounds">
      {[...rounds].reverse().map(({ title, table, heats }) => (
        <section key={heats[0]?.code} class="card" aria-label={title}>
          <h2>
            {title} <span class="secondary-text">on {titleOf(table)}</span>
          </h2>
          <div class="heats">
            {heats.map((heat, n) => (
              <HeatResults
                key={heat.code}
                heat={heat}
                title={heats.length > 1 ? `Race ${n + 1}` : "The final"}
                you={you}
              />
            ))}
          </div>
        </section>
      ))}
    </div>
  );
}

function HeatResults({ heat, title, you }: { heat: Heat; title: string; you: number | null }) {
  const { code, over, replay, drivers } = heat;
  const link = over ? replay && replayLink({ replay }) : roomLink({ code, watching: true });
  return (
    <div class="heat">
      <h3 class="row space-between secondary-text">
        {title}
        {link && !address.value.watching && (
          <a href={link} target="_blank" rel="noopener">
            {over ? "Replay" : "Watch"}
          </a>
        )}
      </h3>
      <ol>
        {drivers.map((driver) => (
          <li
            key={driver.id}
            class={`name-row ${over ? (driver.through ? "through" : "out") : ""}`}
          >
            {over && <b>{driver.place ?? "–"}</b>}
            <bdi>{driver.name}</bdi>
            {driver.id === you && <span class="badge">You</span>}
            {over && <span class="outcome">{outcomeOf(driver)}</span>}
          </li>
        ))}
      </ol>
    </div>
  );
}

function outcomeOf({ place, finish_time, stand_in }: HeatDriver): string {
  if (place === null) return "No show";
  if (stand_in) return "A bot drove";
  return finish_time === null ? "Unfinished" : clockTime(finish_time, 2);
}
