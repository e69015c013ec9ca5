import { t } from "@lingui/core/macro";
import type { RoomSession } from "../../net/roomSession";
import { Toggle } from "../widgets/Toggle";

export function helpExplained(): string {
  return t`Steering help keeps your car on the road. A helped lap sets no record.`;
}

/** Turns steering help on and off, for one seat or else for each at this screen. */
export function HelpToggle({ session, seat }: { session: RoomSession; seat?: number }) {
  const seats = session.mySeats.value.filter((each) => seat === undefined || each.seat === seat);
  if (!seats.length) return null;
  return (
    <div class="help-toggle" title={helpExplained()}>
      {seats.map(({ seat, name, assist }) => (
        <Toggle
          key={seat}
          label={seats.length > 1 ? t`Steering help for ${name}` : t`Steering help`}
          checked={assist}
          onChange={(on) => session.help.choose(seat, on)}
        />
      ))}
      {seats.some(({ assist }) => assist) && (
        <p class="secondary-text">{t`Helped laps set no record.`}</p>
      )}
    </div>
  );
}
