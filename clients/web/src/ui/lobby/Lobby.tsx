import { useSignal } from "@preact/signals";
import { claimed, devices } from "../../input/cockpit";
import { hasTouch } from "../../input/touch";
import type { RoomInfo } from "../../net/protocol";
import type { Session } from "../../net/session";
import { Backdrop } from "../Backdrop";
import { Choices } from "../Choices";
import { CupTable } from "../CupTable";
import { useTables } from "../ownTables";
import { place } from "../place";
import { GoButtons, RoomButtons } from "../RoomButtons";
import { useCatalogue } from "../useLoaded";
import { AddPlayer } from "./AddPlayer";
import { Drivers } from "./Drivers";
import { Garage } from "./Garage";
import { Invite } from "./Invite";
import { modeOf, Rules } from "./Rules";

export function Lobby({ session, room }: { session: Session; room: RoomInfo }) {
  const catalogue = useCatalogue();
  const chosen = useSignal(-1);
  const { watching, pad, hideCode } = place.value;
  const hosting = session.hosting.value;
  const mine = room.seats.filter(({ member }) => member === session.me.value?.member);
  const seat = mine.find(({ seat }) => seat === chosen.value) ?? mine[0];
  const showsRules = !(watching || pad) || (hosting && !hideCode);
  const table = useTables(room.options.table).find(({ name }) => name === room.options.table);
  const choose = (number: number) => {
    chosen.value = number;
  };
  return (
    <main class={`screen lobby ${watching ? "tv" : ""} ${showsRules ? "" : "single"}`}>
      {!pad && <Backdrop venue={room.options} />}
      <section class="card people" aria-label="People">
        {pad ? <h1>Room {room.code}</h1> : <Invite session={session} />}
        {!showsRules && table && (
          <h2>
            Next: {modeOf(room.options).name.toLowerCase()} on {table.title}
          </h2>
        )}
        <Drivers session={session} room={room} catalogue={catalogue} />
        {room.cup && room.cup.done > 0 && <CupTable cup={room.cup} />}
        {mine.length > 1 && (
          <Choices
            label="Choosing for"
            look="tabs"
            chosen={seat?.seat ?? 0}
            choose={choose}
            choices={mine.map(({ seat, name }, n) => ({ value: seat, name: withDevice(name, n) }))}
          />
        )}
        {catalogue && seat && (
          <Garage session={session} room={room} seat={seat} catalogue={catalogue} />
        )}
      </section>
      {catalogue && showsRules && <Rules session={session} room={room} />}
      <footer class="card row">
        <RoomButtons session={session} />
        {showsRules && !hasTouch.value && <AddPlayer session={session} room={room} />}
        <GoButtons session={session} start="Start the race" />
      </footer>
    </main>
  );
}

function withDevice(name: string, player: number): string {
  const device = devices().find(({ id }) => id === claimed.value[player - 1]);
  return device ? `${name} (${device.name})` : name;
}
