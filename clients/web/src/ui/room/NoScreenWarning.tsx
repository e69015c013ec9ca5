import { t } from "@lingui/core/macro";
import type { RoomSession } from "../../net/roomSession";
import { updateAddress } from "../pageAddress";

/** Tells a controller when no screen is left to show its car, and offers its own. */
export function NoScreenWarning({ session }: { session: RoomSession }) {
  if (!session.controllerOnly.value || session.room.value?.shows_controllers.length) return null;
  const showHere = () => {
    session.send({ type: "use_as_controller", on: false });
    updateAddress({ controllerOnly: false });
  };
  return (
    <p class="row small-buttons">
      <span class="urgent">{t`No TV is showing this room.`}</span>
      <button type="button" onClick={showHere}>{t`Show the race here`}</button>
    </p>
  );
}
