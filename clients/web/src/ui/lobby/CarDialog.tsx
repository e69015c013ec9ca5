import { msg, t } from "@lingui/core/macro";
import { translate } from "../../i18n/i18n";
import { type CarClass, LIVERIES, type RoomInfo, type SeatInfo, TYRES } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { carBlurb, carTitle } from "../../serverText/names";
import { tyreName } from "../tyreName";
import { CarBadge } from "../widgets/CarBadge";
import { CarPicture } from "../widgets/CarPicture";
import { Dialog } from "../widgets/Dialog";
import { RadioGroup } from "../widgets/RadioGroup";

const STATS = [
  [msg({ message: "Speed", comment: "A car's top speed; one short word over a bar" }), "top_speed"],
  [msg({ message: "Push", comment: "A car's acceleration; one short word over a bar" }), "engine"],
  [
    msg({ message: "Grip", comment: "How well a car holds the road; one short word over a bar" }),
    "grip",
  ],
  [msg({ message: "Weight", comment: "Of a car; one short word over a bar" }), "mass"],
] as const;

interface Props {
  session: RoomSession;
  room: RoomInfo;
  seat: SeatInfo;
  cars: CarClass[];
}

/** Chooses one seat's car, tyres and livery. */
export function CarDialog({ session, room, seat, cars }: Props) {
  const car = cars.find(({ id }) => id === seat.car);
  return (
    <Dialog title={t({ message: "Change car", comment: "A small button" })}>
      <RadioGroup
        label={t({ message: "Car", comment: "Noun: the toy car that someone drives" })}
        variant="cars"
        selected={seat.car}
        onChange={(car) => session.send({ type: "choose", seat: seat.seat, car })}
        choices={cars.map((each) => ({
          value: each.id,
          name: carTitle(each),
          content: <CarPicture art={each.art} color={seat.color} />,
        }))}
      />
      {car && <CarStats car={car} cars={cars} />}
      {room.options.tyres && (
        <RadioGroup
          label={t`Tyres: slicks for hard ground, rally for loose`}
          variant="tabs"
          selected={seat.tyres}
          onChange={(tyres) => session.send({ type: "choose", seat: seat.seat, tyres })}
          choices={TYRES.flatMap((value) => (value ? [{ value, name: tyreName(value) }] : []))}
        />
      )}
      <RadioGroup
        label={t`Number and paint`}
        variant="liveries"
        selected={seat.color}
        onChange={(color) => session.send({ type: "choose", seat: seat.seat, color })}
        choices={LIVERIES.map(({ number, color }) => ({
          value: color,
          name: t({ message: `Number ${number}`, comment: "The number painted on a car" }),
          content: <CarBadge color={color} />,
          disabled: room.seats.some((other) => other !== seat && other.color === color),
        }))}
      />
    </Dialog>
  );
}

function CarStats({ car, cars }: { car: CarClass; cars: CarClass[] }) {
  return (
    <div>
      <p class="secondary-text">
        <b>{carTitle(car)}</b> · {carBlurb(car)}
      </p>
      <div class="car-stats secondary-text">
        {STATS.map(([label, key]) => (
          <label key={key}>
            {translate(label)}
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
