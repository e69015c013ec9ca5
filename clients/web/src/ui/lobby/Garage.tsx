import {
  type CarClass,
  type Catalogue,
  type RoomInfo,
  type SeatInfo,
  TYRES,
} from "../../net/protocol";
import type { Session } from "../../net/session";
import { CarPicture } from "../CarPicture";
import { Choices } from "../Choices";
import { TYRE_NAMES } from "../format";

const COLOR_NAMES = ["Red", "Blue", "Yellow", "Green", "Purple", "Orange", "Pink", "Teal"];
const TRAITS = [
  ["Speed", "top_speed"],
  ["Push", "engine"],
  ["Grip", "grip"],
  ["Weight", "mass"],
] as const;

interface Props {
  session: Session;
  room: RoomInfo;
  seat: SeatInfo;
  catalogue: Catalogue;
}

export function Garage({ session, room, seat, catalogue }: Props) {
  const car = catalogue.cars.find(({ id }) => id === seat.car);
  return (
    <div class="garage">
      <Choices
        label="Car"
        look="cars"
        chosen={seat.car}
        choose={(car) => session.send({ type: "choose", seat: seat.seat, car })}
        choices={catalogue.cars.map(({ id, name, art }) => ({
          value: id,
          name,
          face: <CarPicture art={art} color={seat.color} />,
        }))}
      />
      {car && <Traits car={car} cars={catalogue.cars} />}
      {room.options.tyres && (
        <Choices
          label="Tyres: slicks for hard ground, rally for loose"
          look="tabs"
          chosen={seat.tyres}
          choose={(tyres) => session.send({ type: "choose", seat: seat.seat, tyres })}
          choices={TYRES.flatMap((value) => (value ? [{ value, name: TYRE_NAMES[value] }] : []))}
        />
      )}
      <Choices
        label="Colour"
        look="colors"
        chosen={seat.color}
        choose={(color) => session.send({ type: "choose", seat: seat.seat, color })}
        choices={catalogue.colors.map((color, n) => ({
          value: color,
          name: COLOR_NAMES[n] ?? color,
          face: <i style={{ background: color }} />,
          disabled: room.seats.some((other) => other !== seat && other.color === color),
        }))}
      />
    </div>
  );
}

function Traits({ car, cars }: { car: CarClass; cars: CarClass[] }) {
  return (
    <div>
      <p class="quiet">
        <b>{car.name}.</b> {car.blurb}
      </p>
      <div class="traits quiet">
        {TRAITS.map(([label, key]) => (
          <label key={key}>
            {label}
            <meter
              min={0}
              max={cars.length}
              value={cars.filter((other) => other[key] <= car[key]).length}
            />
          </label>
        ))}
      </div>
    </div>
  );
}
