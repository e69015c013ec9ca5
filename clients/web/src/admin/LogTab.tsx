import type { LogEntry } from "../net/protocol";
import { dateAndTime } from "../ui/format";
import { List, Section, useAdmin } from "./widgets";

/** What operators have done lately. */
export function LogTab() {
  return (
    <Section title="The latest acts">
      <List from={useAdmin<LogEntry[]>("log?limit=200")} empty="Nothing has been done yet.">
        {({ id, at, act, detail }) => (
          <li key={id} class="row">
            <span class="secondary-text">{dateAndTime(at)}</span>
            <b>{act}</b>
            <span class="grow">{detail}</span>
          </li>
        )}
      </List>
    </Section>
  );
}
