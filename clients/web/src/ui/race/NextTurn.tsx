import { t } from "@lingui/core/macro";
import { modeOf } from "../../modes";
import type { RaceInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { QueueNote } from "../room/QueueNote";

/** Tells a seat that has no car in this race when it will have one. */
export function NextTurn({ session, race }: { session: RoomSession; race: RaceInfo }) {
  const room = session.room.value;
  if (!room) return null;
  if (room.tournament) return <>{t`This heat began without you.`}</>;
  return (
    <>
      <QueueNote session={session} room={room} />
      {!modeOf(race).ends && <> {t`The host can end this race.`}</>}
    </>
  );
}
