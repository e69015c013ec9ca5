import type { RoomInfo } from "../../net/protocol";
import type { Session } from "../../net/session";
import { Backdrop } from "../Backdrop";
import { CarPicture } from "../CarPicture";
import { counted } from "../format";
import { MuteButton } from "../MuteButton";
import { goHome } from "../place";
import { useCatalogue } from "../useLoaded";
import { Garage } from "./Garage";
import { Invite } from "./Invite";
import { Rules } from "./Rules";

export function Lobby({ session, room }: { session: Session; room: RoomInfo }) {
  const catalogue = useCatalogue();
  const hosting = session.hosting.value;
  const mine = room.seats.find(({ member }) => member === session.me.value?.member);
  const leave = () => {
    session.leave();
    goHome();
  };
  return (
    <main class="screen lobby">
      <Backdrop table={room.options.table} />
      <section class="card people">
        <h1>
          Room <span class="code">{room.code}</span>
        </h1>
        <Invite code={room.code} />
        <ul class="seats" aria-label="Drivers">
          {room.seats.map((seat) => (
            <li key={seat.seat}>
              <CarPicture
                art={catalogue?.cars.find(({ id }) => id === seat.car)?.art ?? ""}
                color={seat.color}
              />
              <bdi>{seat.name}</bdi>
              {seat.member === room.host && <span class="badge">Host</span>}
            </li>
          ))}
        </ul>
        {room.spectators > 0 && <p class="quiet">{counted(room.spectators, "spectator")}</p>}
        {catalogue && mine && (
          <Garage session={session} room={room} seat={mine} catalogue={catalogue} />
        )}
      </section>
      {catalogue && <Rules session={session} room={room} catalogue={catalogue} />}
      <footer class="card row">
        <button type="button" onClick={leave}>
          Leave
        </button>
        <MuteButton />
        <button
          type="button"
          class="primary big"
          disabled={!hosting}
          onClick={() => session.send({ type: "start" })}
        >
          {hosting ? "Start the race" : "Waiting for the host"}
        </button>
      </footer>
    </main>
  );
}
