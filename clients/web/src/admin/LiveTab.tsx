import { useRef, useState } from "preact/hooks";
import type { Load, OpenRoom, Person } from "../net/protocol";
import { useAction } from "../ui/useAction";
import { type Requested, useRequest } from "../ui/useQueries";
import { useTableTitles } from "../ui/useServerData";
import { Dialog } from "../ui/widgets/Dialog";
import { ErrorText, Field, Form, type FormValues } from "../ui/widgets/Form";
import { askAdmin, deleteAt } from "./adminApi";
import { BanPerson } from "./BansTab";
import { LoadPlots } from "./LoadPlots";
import { pluralise } from "./pluralise";
import { ConfirmedAct, List, Section, useAdmin } from "./widgets";

const REFRESH_MS = 2000;
const MOST_SHOWN = 40;

/** The load, every room and person, and what is done to all of them at once. */
export function LiveTab() {
  const load = useAdmin<Load>("load", REFRESH_MS);
  const rooms = useOpenRooms();
  const [search, setSearch] = useState("");
  const [announced, setAnnounced] = useState("");
  const matches = (...texts: string[]) =>
    texts.some((text) => text.toLowerCase().includes(search.trim().toLowerCase()));
  const found = rooms.value
    ?.flatMap((room) => {
      if (matches(room.code, room.name)) return [room];
      const members = room.members.filter(({ name, seats, address }) =>
        matches(name, address, ...seats),
      );
      return members.length ? [{ ...room, members }] : [];
    })
    .sort((a, b) => a.code.localeCompare(b.code));
  const announce = async ({ text = "" }: FormValues) => {
    await askAdmin("POST", "announcements", { text });
    setAnnounced(text);
  };
  return (
    <>
      <Section title="The server">
        {load.value && <LoadPlots load={load.value} />}
        <Form key={announced} inline submitLabel="Announce" onSubmit={announce}>
          <Field label="Tell everyone" name="text" maxLength={300} required />
        </Form>
        {announced && <p class="secondary-text">Announced: {announced}</p>}
        {load.value && <Maintenance load={load.value} onChange={load.refresh} />}
      </Section>
      <Section title="Rooms">
        <label class="field">
          <span>Find a person, an address or a room</span>
          <input value={search} onInput={(event) => setSearch(event.currentTarget.value)} />
        </label>
        <List
          from={{ ...rooms, value: found?.slice(0, MOST_SHOWN) }}
          empty={search ? "Nothing matches that." : "No room is open."}
        >
          {(room) => <RoomRow key={room.code} room={room} onChange={rooms.refresh} />}
        </List>
        {found && found.length > MOST_SHOWN && (
          <p class="secondary-text">And {found.length - MOST_SHOWN} more. Search to see them.</p>
        )}
      </Section>
    </>
  );
}

/** The list holds still while a dialog is open, which would vanish with the row of a leaver. */
function useOpenRooms(): Requested<OpenRoom[]> {
  const shown = useRef<OpenRoom[]>([]);
  const ask = async () => {
    const latest = await askAdmin<OpenRoom[]>("GET", "rooms");
    if (!document.querySelector(".room-row dialog[open]")) shown.current = latest;
    return shown.current;
  };
  return useRequest(["admin", "rooms"], ask, REFRESH_MS);
}

function Maintenance({ load, onChange }: { load: Load; onChange(): void }) {
  const { run, error } = useAction(onChange);
  const races = load.nodes.reduce((sum, node) => sum + node.races, 0);
  if (load.maintenance !== null)
    return (
      <div class="notice row space-between">
        <p>
          Drained for maintenance.{" "}
          {races
            ? `${pluralise(races, "race")} still on.`
            : "No race is on, so it is safe to stop."}
        </p>
        <button type="button" onClick={() => run(() => deleteAt("drain"))}>
          Open again
        </button>
        <ErrorText text={error} />
      </div>
    );
  return (
    <div class="row">
      <Dialog title="Drain for maintenance">
        <p>
          Everyone is warned. Races that are on finish, and no room or race starts until you open
          again.
        </p>
        <Form
          submitLabel="Drain"
          onSubmit={({ text }) => askAdmin("POST", "drain", text ? { text } : {}).then(onChange)}
        >
          <Field label="Warning, if not the usual one" name="text" maxLength={300} />
        </Form>
      </Dialog>
    </div>
  );
}

function RoomRow({ room, onChange }: { room: OpenRoom; onChange(): void }) {
  const titleOf = useTableTitles();
  return (
    <li class="room-row">
      <div class="row">
        <b class="code">{room.code}</b>
        <bdi>{room.name}</bdi>
        {room.private && <span class="badge">Private</span>}
        <span class="secondary-text grow">
          {titleOf(room.table)} · {room.phase} · {room.node}
        </span>
        <a href={room.watch} target="_blank" rel="noopener">
          Watch
        </a>
        <ConfirmedAct
          title="Close room"
          label={`Close room ${room.code}`}
          act={() => deleteAt("rooms", room.code)}
          onDone={onChange}
        >
          Close room {room.code}, and send everyone in it away?
        </ConfirmedAct>
      </div>
      <ul>
        {room.members.map((person) => (
          <PersonRow key={person.id} room={room.code} person={person} onChange={onChange} />
        ))}
      </ul>
    </li>
  );
}

function PersonRow({ room, person, onChange }: { room: string; person: Person; onChange(): void }) {
  const { id, name, seats, connected, bot, address, ping_ms } = person;
  const facts = [
    !seats.length && "watching",
    bot && "program",
    address,
    connected ? ping_ms !== null && `${ping_ms} ms` : "away",
  ];
  return (
    <li class="row">
      <bdi>{seats.join(", ") || name}</bdi>
      <span class="secondary-text grow">{facts.filter(Boolean).join(" · ")}</span>
      <ConfirmedAct
        title="Remove"
        label={`Remove ${name}`}
        act={() => deleteAt("rooms", room, "members", id)}
        onDone={onChange}
      >
        Remove <bdi>{name}</bdi> from room {room}? They may come back.
      </ConfirmedAct>
      <BanPerson person={person} onDone={onChange} />
    </li>
  );
}
