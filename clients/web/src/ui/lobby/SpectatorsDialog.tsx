import { t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import type { Request, RoomInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { Dialog } from "../widgets/Dialog";
import { BanButton } from "./SeatDialog";

interface Props {
  session: RoomSession;
  room: RoomInfo;
}

/** Lets the host remove spectators, and undo bans. */
export function SpectatorsDialog(props: Props) {
  return (
    <Dialog title={t`Spectators and bans`}>
      <Lists {...props} />
    </Dialog>
  );
}

function Lists({ session, room }: Props) {
  const people = session.people.value;
  useEffect(() => session.send({ type: "list_people" }), [session, room.spectators]);
  const act = (request: Request) => () => {
    session.send(request);
    session.send({ type: "list_people" });
  };
  if (!people) return null;
  return (
    <>
      {!people.spectators.length && <p class="secondary-text">{t`Nobody else is watching.`}</p>}
      <ul class="person-list" aria-label={t`Spectators`}>
        {people.spectators.map(({ id, name }) => (
          <li key={id}>
            <bdi>{name}</bdi>
            {id === room.founder ? (
              <span class="secondary-text">
                {t({ message: "Opened the room", comment: "Said of the person who created it" })}
              </span>
            ) : (
              <>
                <button type="button" onClick={act({ type: "remove_member", member: id })}>
                  {t({ message: "Remove", comment: "A button: send a spectator out of the room" })}
                </button>
                <BanButton name={name} onBan={act({ type: "kick", member: id })} />
              </>
            )}
          </li>
        ))}
      </ul>
      <p class="secondary-text">
        {people.bans.length
          ? t({ message: "Banned:", comment: "Above a list of people" })
          : t`Nobody is banned.`}
      </p>
      <ul
        class="person-list"
        aria-label={t({ message: "Bans", comment: "The list of banned people" })}
      >
        {people.bans.map(({ id, name }) => (
          <li key={id}>
            <bdi>{name}</bdi>
            <button
              type="button"
              onClick={act({ type: "unban", ban: id })}
            >{t`Undo the ban`}</button>
          </li>
        ))}
      </ul>
    </>
  );
}
