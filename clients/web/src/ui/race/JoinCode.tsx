import { t } from "@lingui/core/macro";
import type { RoomInfo } from "../../net/protocol";
import { useShareableUrl } from "../lobby/Invite";
import { address, roomLink } from "../pageAddress";
import { QrCode } from "../widgets/QrCode";

/** The way into the room, on a TV, for someone who arrives after the lobby. A heat takes nobody. */
export function JoinCode({ room: { code, tournament } }: { room: RoomInfo }) {
  const page = useShareableUrl();
  if (address.value.hideCode || tournament) return null;
  return (
    <div class="join-code">
      <QrCode text={roomLink({ code }, page)} />
      <p>
        <small>{t({ message: "Join in", comment: "An invitation, over the room's code" })}</small>{" "}
        <span class="code">{code}</span>
      </p>
    </div>
  );
}
