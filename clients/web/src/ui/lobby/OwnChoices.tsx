import { t } from "@lingui/core/macro";
import { useSignal } from "@preact/signals";
import { type RoomInfo, TEAMS } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { teamTitle } from "../../serverText/names";
import { HelpToggle } from "../settings/HelpToggle";
import { TouchLayoutPicker } from "../settings/TouchLayoutPicker";
import { useCarsOn } from "../uploadedTables";
import { CarBadge } from "../widgets/CarBadge";
import { CarPicture } from "../widgets/CarPicture";
import { RadioGroup } from "../widgets/RadioGroup";
import { TeamBadge } from "../widgets/TeamBadge";
import { CarDialog } from "./CarDialog";

/** What each person at this screen chooses for themselves: a car, a way to steer, and a team. */
export function OwnChoices({ session, room }: { session: RoomSession; room: RoomInfo }) {
  const cars = useCarsOn(room.options.table);
  const chosenSeat = useSignal(-1);
  const mySeats = session.mySeats.value;
  const seat = mySeats.find(({ seat }) => seat === chosenSeat.value) ?? mySeats[0];
  if (!seat) return null;
  return (
    <section class="card own-choices" aria-label={t`Your choices`}>
      {mySeats.length > 1 && (
        <RadioGroup
          label={t({
            message: "Choosing for",
            comment: "Above the names of the players at this screen",
          })}
          variant="tabs"
          selected={seat.seat}
          onChange={(number) => {
            chosenSeat.value = number;
          }}
          choices={mySeats.map(({ seat, name }) => ({
            value: seat,
            name,
            content: <bdi>{name}</bdi>,
          }))}
        />
      )}
      <div class="chosen-car">
        <CarBadge color={seat.color} />
        <CarPicture art={cars.find(({ id }) => id === seat.car)?.art ?? ""} color={seat.color} />
        <CarDialog session={session} room={room} seat={seat} cars={cars} />
      </div>
      <div class="help-choice">
        <HelpToggle session={session} seat={seat.seat} />
        {!seat.assist && <p class="secondary-text">{t`New to this? It keeps you on the road.`}</p>}
      </div>
      <TouchLayoutPicker />
      {room.options.teams > 0 && (
        <RadioGroup
          label={t`Your team`}
          variant="tabs"
          selected={seat.team}
          onChange={(team) => session.send({ type: "choose", seat: seat.seat, team })}
          choices={TEAMS.slice(0, room.options.teams).map((_, team) => ({
            value: team,
            name: teamTitle(team),
            content: <TeamBadge team={team} named />,
          }))}
        />
      )}
    </section>
  );
}
