import { t } from "@lingui/core/macro";
import { useEffect, useRef } from "preact/hooks";
import type { Target, TrialStatus } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { carBlurb, carTitle } from "../../serverText/names";
import { clockTime } from "../format";
import { useCarsOn } from "../uploadedTables";
import { CarPicture } from "../widgets/CarPicture";
import { Dialog } from "../widgets/Dialog";
import { Medal } from "../widgets/Medal";
import { RadioGroup } from "../widgets/RadioGroup";
import { changeDrive } from "./driveAddress";
import { targetName } from "./lapWording";

interface Props {
  session: RoomSession;
  table: string;
  status: TrialStatus;
}

/** A lap to beat: its medal if it has one, its name and its time. */
export function TargetLine({ target }: { target: Target }) {
  return (
    <span class="target">
      <Medal medal={target.medal} />
      <bdi>{targetName(target)}</bdi>
      <b>{clockTime(target.time)}</b>
    </span>
  );
}

/** Chooses the ghost to chase, and the car. */
export function GhostDialog(props: Props) {
  return (
    <Dialog
      title={t({
        message: "Ghost and car",
        comment: "A small button that opens the choice of both",
      })}
    >
      <Choices {...props} />
    </Dialog>
  );
}

function Choices({ session, table, status }: Props) {
  const cars = useCarsOn(table);
  const [seat] = session.mySeats.value;
  const car = cars.find(({ id }) => id === seat?.car);
  const { chasing, targets } = status;
  // Another person's lap was driven in one car, and is no measure of a lap in any other.
  const ghostInOtherCar = chasing?.kind === "lap" || chasing?.kind === "challenge" ? "medal" : null;
  // The clock runs behind the dialog, so whoever has chosen anew gets a fresh start on closing it.
  const hasChosen = useRef(false);
  useEffect(() => () => void (hasChosen.current && session.send({ type: "start" })), [session]);
  const choose = (changes: { ghost: string; car?: string }) => {
    hasChosen.current = true;
    changeDrive(changes);
  };
  return (
    <>
      <div class="ghost-choices">
        <RadioGroup
          label={t`Ghost`}
          variant="tabs"
          selected={status.gone ? "medal" : status.ghost}
          onChange={(ghost) => choose({ ghost, car: seat?.car })}
          choices={[
            {
              value: "medal",
              name: t({
                message: "Always the next medal",
                comment: "A choice of which ghost to chase",
              }),
            },
            ...targets.map((target) => ({
              value: target.ghost,
              name: targetName(target),
              content: <TargetLine target={target} />,
            })),
          ]}
        />
      </div>
      {seat && (
        <RadioGroup
          label={t`Car`}
          variant="cars"
          selected={seat.car}
          onChange={(car) => choose({ car, ghost: ghostInOtherCar ?? status.ghost })}
          choices={cars.map((each) => ({
            value: each.id,
            name: carTitle(each),
            content: <CarPicture art={each.art} color={seat.color} />,
          }))}
        />
      )}
      {car && (
        <p class="secondary-text">
          <b>{carTitle(car)}</b> · {carBlurb(car)} {t`Each car has its own medal times.`}
        </p>
      )}
    </>
  );
}
