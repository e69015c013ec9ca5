import type { StoredUpload } from "../net/protocol";
import { shortDate } from "../ui/format";
import { deleteAt } from "./adminApi";
import { BanPerson } from "./BansTab";
import { ConfirmedAct, List, PlayerId, Section, useAdmin } from "./widgets";

/** One row for each saved table or test drive, with a table's older versions folded under it. */
export function SavedTables() {
  const uploads = useAdmin<StoredUpload[]>("uploads");
  const olderThan = ({ table }: StoredUpload) =>
    uploads.value?.filter((each) => table && each.table === table && !each.newest) ?? [];
  const newest = uploads.value?.filter((each) => each.newest);
  return (
    <Section title="Saved tables">
      <List from={{ ...uploads, value: newest }} empty="Nobody has saved a table.">
        {(each) => (
          <Table key={each.name} newest={each} older={olderThan(each)} onDone={uploads.refresh} />
        )}
      </List>
    </Section>
  );
}

function Table(props: { newest: StoredUpload; older: StoredUpload[]; onDone(): void }) {
  const { newest, older, onDone } = props;
  const { name, title, table, author, player, listed, barred } = newest;
  return (
    <li class="row">
      <Version {...newest} />
      {author && <bdi>{author}</bdi>}
      {player && <PlayerId player={player} />}
      {barred && <span class="badge">Barred from the list</span>}
      {listed && (
        <ConfirmedAct
          title="Unlist"
          label={`Unlist ${title}`}
          act={() => deleteAt("listed-tables", name)}
          onDone={onDone}
        >
          Take <bdi>{title}</bdi> off the list that everyone sees, for good? Its links will still
          work.
        </ConfirmedAct>
      )}
      <ConfirmedAct
        title="Delete"
        label={`Delete ${title}`}
        act={() => deleteAt("uploads", table ?? name)}
        onDone={onDone}
      >
        Delete every version of <bdi>{title}</bdi>, and the records that were set on them?
      </ConfirmedAct>
      {player && <BanPerson person={{ player, name: author ?? "" }} />}
      {older.length > 0 && (
        <details class="older-versions">
          <summary>Older versions: {older.length}</summary>
          {older.map((each) => (
            <div key={each.name} class="row">
              <Version {...each} />
              <ConfirmedAct
                title="Delete"
                label={`Delete version ${each.number} of ${title}`}
                act={() => deleteAt("uploads", each.name)}
                onDone={onDone}
              >
                Delete version {each.number}, and the records that were set on it?
              </ConfirmedAct>
            </div>
          ))}
        </details>
      )}
    </li>
  );
}

function Version({ name, title, table, number, created }: StoredUpload) {
  return (
    <>
      <a href={`?${new URLSearchParams({ table: name })}`} target="_blank" rel="noopener">
        <bdi>{title || name}</bdi>
      </a>
      <span class="secondary-text grow">
        {table ? `Version ${number}` : "Test drive"} · {shortDate(created)}
      </span>
    </>
  );
}
