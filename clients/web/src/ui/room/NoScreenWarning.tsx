import type { RoomSession } from "../../net/roomSession";
import { updateAddress } from "../pageAddress";

/** Tells a controller when no screen is left to show its car, and offers its own. */
export function NoScreenWarning({ session }: { session: RoomSession }) {
  const room = session.room.value;
  const hasPicture = room?.members.some(
    ({ role, controller, connected }) => role === "driver" && connected && !controller,
  );
  if (!session.me.value?.controller || hasPicture || room?.spectators) return null;
  const showHere = () => {
    session.send({ type: "use_as_controller", on: false });
    updateAddress({ controllerOnly: false });
  };
  return (
    <p class="row small-buttons">
      <span class="urgent">No TV is showing this room.</span>
      <button type="button" onClick={showHere}>
        Show the race here
      </button>
    </p>
  );
}
