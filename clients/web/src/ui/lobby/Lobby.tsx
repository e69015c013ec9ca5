import { MAX_CARS, type RoomInfo } from "../../net/protocol";
import type { Session } from "../../net/session";
import { CarPicture } from "../CarPicture";
import { counted } from "../format";
import { goHome } from "../place";
import { useCatalogue, useScenery } from "../useLoaded";
import { Invite } from "./Invite";
import { Stepper } from "./Stepper";

export function Lobby({ session, room }: { session: Session; room: RoomInfo }) {
  const catalogue = useCatalogue();
  useScenery(room.options.table);
  const hosting = session.hosting.value;
  const free = MAX_CARS - room.seats.length;
  return (
    <main class="screen lobby">
      <section class="card">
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
        {room.spectators > 0 && <p>{counted(room.spectators, "spectator")}</p>}
        <Stepper
          label="Laps"
          value={room.options.laps}
          least={1}
          most={20}
          disabled={!hosting}
          change={(laps) => session.send({ type: "configure", laps })}
        />
        <Stepper
          label="Bots"
          value={Math.min(room.options.bots, free)}
          least={0}
          most={free}
          disabled={!hosting}
          change={(bots) => session.send({ type: "configure", bots })}
        />
        <button
          type="button"
          class="primary big"
          disabled={!hosting}
          onClick={() => session.send({ type: "start" })}
        >
          {hosting ? "Start the race" : "Waiting for the host"}
        </button>
        <button
          type="button"
          onClick={() => {
            session.leave();
            goHome();
          }}
        >
          Leave
        </button>
      </section>
    </main>
  );
}
