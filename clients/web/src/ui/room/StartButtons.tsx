import { plural, t } from "@lingui/core/macro";
import { Plural, Trans } from "@lingui/react/macro";
import { modeOf } from "../../modes";
import { MAX_SEATS, type RoomInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { cannotStartText } from "../../serverText/refusals";
import { singleClick } from "../doubleClicks";

import { driverName } from "../home/NameField";
import { address } from "../pageAddress";
import { BracketButton } from "../tournament/heatRoom";
import { ownQueuedSeats, QueueNote } from "./QueueNote";

interface Props {
  session: RoomSession;
  room: RoomInfo;
}

/** Ready and start. The host may start the race now, or have it start when all are ready. */
export function StartButtons({ session, room, startLabel }: Props & { startLabel: string }) {
  const [ready, isHost, me] = [session.isReady.value, session.isHost.value, session.me.value];
  const isDriver = Boolean(me?.seats.length);
  const others = room.members.some(({ id, role }) => role === "driver" && id !== me?.member);
  const sitsOut = ownQueuedSeats(session, room).length === me?.seats.length;
  // In a public room, someone in the queue can hurry a grid that is not getting ready.
  const hasCountdown = !room.options.private && !room.options.locked;
  const mode = modeOf(room.options);
  const cars = room.takeover?.cars.length ?? room.seats.length + room.bots.length;
  const lacksRival = isDriver && cars < mode.fewest_cars;
  if (room.tournament) return <BracketButton session={session} tournament={room.tournament} />;
  return (
    <>
      {!me?.people.length && !address.value.watching && (
        <button
          type="button"
          class="primary big"
          disabled={room.seats.length >= MAX_SEATS}
          onClick={singleClick(() => session.send({ type: "add_seat", name: driverName() }))}
        >{t`Take a seat`}</button>
      )}
      {isDriver && (!sitsOut || hasCountdown) && (others || !isHost) && (
        <button
          type="button"
          class={isHost || ready ? "big" : "primary big"}
          disabled={!session.online.value}
          onClick={singleClick(() => session.send({ type: "ready", ready: !ready }))}
        >
          {ready
            ? t({ message: "Not ready", comment: "A button that takes back Ready" })
            : t({ message: "Ready", comment: "A button: I am ready to race" })}
        </button>
      )}
      {isHost && lacksRival && mode.bots && (
        <button
          type="button"
          class="big"
          onClick={singleClick(() =>
            session.send({ type: "configure", bots: room.bots.length + 1 }),
          )}
        >{t`Add a bot`}</button>
      )}
      {isHost && (
        <button
          type="button"
          class="primary big"
          disabled={room.cannot_start !== null || !session.online.value}
          onClick={singleClick(() => session.send({ type: "start" }))}
        >
          {room.takeover && session.race.value ? t`Try again` : startLabel}
        </button>
      )}
    </>
  );
}

/** What the next race is waiting for. */
export function StartStatus({ session, room }: Props) {
  const seconds = room.starts_in;
  if (seconds !== null)
    return (
      <p class="start-status counting" role="timer">
        <Trans comment="A countdown, with no unit">
          The race starts in <b>{seconds}</b>
        </Trans>
      </p>
    );
  const explains =
    room.seats.length > 0 && (room.cannot_start || ownQueuedSeats(session, room).length > 0);
  return (
    <p class={explains ? "start-status explains" : "start-status"} aria-live="polite">
      {waitingFor(session, room)}
    </p>
  );
}

function waitingFor(session: RoomSession, room: RoomInfo) {
  if (!room.seats.length) return t`Nobody has joined yet.`;
  if (room.cannot_start) return <b>{cannotStartText(room)}</b>;
  if (room.tournament)
    return t({
      message: "The bracket is next.",
      comment: "The tournament's bracket is shown next",
    });
  if (ownQueuedSeats(session, room).length)
    return (
      <b>
        <QueueNote session={session} room={room} />
      </b>
    );
  const isAlone = room.seats.every(({ member }) => member === session.me.value?.member);
  if (session.isHost.value && (isAlone || !room.options.auto_start)) return t`Start when you like.`;
  if (!room.options.auto_start) return t`The host starts the race.`;
  const drivers = room.members.filter(({ seats, connected, idle }) => {
    return seats.some((seat) => !room.queue.includes(seat)) && connected && !idle;
  });
  const [first, ...rest] = drivers.filter(({ ready }) => !ready);
  const host = room.members.find(({ id }) => id === room.host);
  if (first && drivers.some(({ ready }) => ready))
    return waitingForDrivers(
      first.id === session.me.value?.member ? null : first.name,
      rest.length,
    );
  if (session.isHost.value || !host?.seats.length)
    return t`The race starts when everyone is ready.`;
  const { name } = host;
  return (
    <Trans>
      <bdi>{name}</bdi> runs the room. The race starts when everyone is ready.
    </Trans>
  );
}

/** `name` is the first who is not ready, or null if that is the reader. */
function waitingForDrivers(name: string | null, others: number) {
  if (name === null)
    return others
      ? plural(others, { one: "Waiting for you and # more.", other: "Waiting for you and # more." })
      : t`Waiting for you.`;
  if (!others)
    return (
      <Trans>
        Waiting for <bdi>{name}</bdi>.
      </Trans>
    );
  return (
    <Trans>
      Waiting for <bdi>{name}</bdi> and <Plural value={others} one="# more" other="# more" />.
    </Trans>
  );
}
