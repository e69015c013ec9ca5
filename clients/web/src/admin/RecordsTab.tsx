import { useState } from "preact/hooks";
import type { StoredRecord } from "../net/protocol";
import { clockTime } from "../ui/format";
import { replayLink } from "../ui/pageAddress";
import { useTableTitles } from "../ui/useServerData";
import { Dialog } from "../ui/widgets/Dialog";
import { Field, Form, type FormValues } from "../ui/widgets/Form";
import { askAdmin, deleteAt } from "./adminApi";
import { BanPerson } from "./BansTab";
import { EraseOnRequest, ErasePlayer } from "./erasing";
import { SavedTables } from "./SavedTables";
import { ConfirmedAct, List, PlayerId, Section, useAdmin } from "./widgets";

/** The boards, saved tables, and erasing a person. */
export function RecordsTab() {
  const [erasures, setErasures] = useState(0);
  return (
    <>
      <Records key={`records ${erasures}`} />
      <Challenges />
      <SavedTables key={`uploads ${erasures}`} />
      <EraseOnRequest onDone={() => setErasures(erasures + 1)} />
    </>
  );
}

function Records() {
  const [search, setSearch] = useState("");
  const records = useAdmin<StoredRecord[]>(`records?${new URLSearchParams({ search })}`);
  const titleOf = useTableTitles();
  const rename =
    (id: number) =>
    async ({ name }: FormValues, form: HTMLFormElement) => {
      await askAdmin("PUT", `records/${id}/name`, { name });
      form.closest("dialog")?.close();
      records.refresh();
    };
  return (
    <Section title="Newest records">
      <Form inline submitLabel="Find" onSubmit={async ({ text = "" }) => setSearch(text.trim())}>
        <Field label="Part of a driver's or a table's name" name="text" maxLength={64} />
      </Form>
      <List from={records} empty="No records match.">
        {({ id, name, player, table, route, car, time, replay }) => (
          <li key={id} class="row">
            <bdi>{name}</bdi>
            <span class="secondary-text grow">
              {clockTime(time)} · {titleOf(table)} · {route} · {car}
              <PlayerId player={player} />
            </span>
            <a href={replayLink({ replay })} target="_blank" rel="noopener">
              Replay
            </a>
            <Dialog title="Rename" label={`Rename entry ${id}`}>
              <Form inline submitLabel="Rename" onSubmit={rename(id)}>
                <Field label="Name" name="name" maxLength={32} defaultValue={name} required />
              </Form>
              <ConfirmedAct
                title="Delete its replay"
                label="Delete its replay"
                act={() => deleteAt("replays", replay)}
                onDone={records.refresh}
              >
                The replay still shows the old name. If you delete it, the entry stays.
              </ConfirmedAct>
            </Dialog>
            <ConfirmedAct
              title="Remove"
              label={`Remove entry ${id}`}
              act={() => deleteAt("records", id)}
              onDone={records.refresh}
            >
              Take this lap by <bdi>{name}</bdi> off its board?
            </ConfirmedAct>
            <BanPerson person={{ player, name }} />
            <ErasePlayer player={player} name={name} onDone={records.refresh} />
          </li>
        )}
      </List>
    </Section>
  );
}

/** Challenges are not listed, so one is known by the link that someone has complained of. */
function Challenges() {
  const [isDeleted, setDeleted] = useState(false);
  const remove = async ({ link = "" }: FormValues) => {
    setDeleted(false);
    await deleteAt("challenges", /challenge=(\w+)/.exec(link)?.[1] ?? link.trim());
    setDeleted(true);
  };
  return (
    <Section title="Delete a challenge">
      <Form inline submitLabel="Delete it" onSubmit={remove}>
        <Field label="The challenge's link" name="link" required />
      </Form>
      {isDeleted && (
        <p role="status">That link no longer works. The lap stays its driver's best.</p>
      )}
    </Section>
  );
}
