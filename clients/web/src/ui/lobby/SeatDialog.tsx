import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { MemberInfo, Request, RoomInfo, SeatInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { storedName } from "../home/NameField";
import { ConfirmButton } from "../widgets/ConfirmButton";
import { closeDialogOf, Dialog } from "../widgets/Dialog";
import { rememberGuestName } from "./guestNames";

interface Props {
  session: RoomSession;
  room: RoomInfo;
  seat: SeatInfo;
  member: MemberInfo;
}

/** What this page may do about one seat: rename its own, or as host deal with someone else's. */
export function SeatDialog(props: Props) {
  const { session, seat, member } = props;
  const mine = member.id === session.me.value?.member;
  if ((!mine && !session.isHost.value) || props.room.tournament) return null;
  return (
    <Dialog
      title={seat.name}
      label={t`Options for ${{ name: seat.name }}`}
      icon={mine ? "M5 19l1-4L16 5l3 3L9 18z" : "M6 12h.1M12 12h.1M18 12h.1"}
    >
      {mine ? <OwnSeat {...props} /> : <OthersSeat {...props} />}
    </Dialog>
  );
}

function sendAndClose(session: RoomSession, request: Request): (event: Event) => void {
  return (event) => {
    session.send(request);
    closeDialogOf(event);
  };
}

function OwnSeat({ session, room, seat, member }: Props) {
  const rename = (event: SubmitEvent) => {
    event.preventDefault();
    const name = String(new FormData(event.currentTarget as HTMLFormElement).get("name")).trim();
    if (name && seat.guest) rememberGuestName(seat.name, name);
    else if (name) storedName.value = name;
    sendAndClose(session, { type: "rename", seat: seat.seat, name })(event);
  };
  return (
    <>
      <form class="inline-form" onSubmit={rename}>
        <label class="field">
          <span>{t({ message: "Name", comment: "A person's" })}</span>
          <input
            name="name"
            dir="auto"
            defaultValue={seat.name}
            maxLength={24}
            autocomplete="off"
            required
          />
        </label>
        <button type="submit" class="primary">
          {t({ message: "Rename", comment: "A button" })}
        </button>
      </form>
      {member.seats[0] !== seat.seat && (
        <button
          type="button"
          onClick={sendAndClose(session, { type: "remove_seat", seat: seat.seat })}
        >{t`Remove this player`}</button>
      )}
      {room.founder === member.id && room.host !== member.id && (
        <button
          type="button"
          onClick={sendAndClose(session, { type: "pass_host", member: member.id })}
        >{t`Be the host again`}</button>
      )}
    </>
  );
}

function OthersSeat({ session, room, seat, member }: Props) {
  const [isFounder, isGuest] = [room.founder === member.id, member.seats[0] !== seat.seat];
  return (
    <>
      {member.connected && !isGuest && (
        <button
          type="button"
          onClick={sendAndClose(session, { type: "pass_host", member: member.id })}
        >
          {t({ message: "Make host", comment: "A button: this person runs the room from here on" })}
        </button>
      )}
      {!(isFounder && member.connected) && (
        <>
          <button
            type="button"
            onClick={sendAndClose(session, { type: "free_seat", seat: seat.seat })}
          >{t`Free this seat`}</button>
          <p class="secondary-text">{t`They can take a seat again, and keep their points.`}</p>
        </>
      )}
      {isFounder ? (
        <p class="secondary-text">{t`They opened this room, so they cannot be banned.`}</p>
      ) : (
        <BanButton
          name={member.name}
          onBan={sendAndClose(session, { type: "kick", member: member.id })}
        />
      )}
    </>
  );
}

export function BanButton({ name, onBan }: { name: string; onBan(event: Event): void }) {
  return (
    <ConfirmButton
      label={t({ message: "Ban…", comment: "Verb, on a button" })}
      confirmLabel={t({
        message: "Ban them",
        comment: "A button that confirms banning one person",
      })}
      onConfirm={onBan}
    >
      <Trans>
        Ban <bdi>{name}</bdi>, and anyone else playing in their browser? You can undo it under
        “Spectators and bans”, in “More options”.
      </Trans>
    </ConfirmButton>
  );
}
