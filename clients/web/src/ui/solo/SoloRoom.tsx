import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Refusal } from "../../net/httpApi";
import type { RaceInfo, Results, RoomInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { MaintenanceNotice } from "../home/MaintenanceNotice";
import { RaceScreen } from "../race/RaceScreen";
import { RoomNotices } from "../room/RoomNotices";
import { useWakeLock } from "../room/useWakeLock";
import { failureWording } from "./failureWording";
import { goBack } from "./goBack";
import { SoloButtons } from "./SoloButtons";
import { SoloCard } from "./SoloCard";
import { type OpenRoom, useSoloSession } from "./useSoloSession";

/** What each kind of solo room is given to draw its own parts. */
export interface SoloView {
  session: RoomSession;
  room: RoomInfo;
  race: RaceInfo;
  /** Leaves this room, and opens another in its place. */
  reopen(): void;
}

interface Props {
  /** Names what is being driven. A reload resumes the room, and a new `id` opens another. */
  id: string;
  /** Asks the server for the room. */
  open: OpenRoom;
  /** Shown over the race while it is on. */
  overlay?(view: SoloView): ComponentChildren;
  /** Shown over the race once it has results. Without it, the overlay stays. */
  end?(view: SoloView & { results: Results }): ComponentChildren;
  /** Shown at the top of the menu. */
  menu?(view: SoloView): ComponentChildren;
  /** Whether the overlay explains the controls, in place of the usual hint. */
  explainsControls?: boolean;
}

/** A room for one person, with no lobby. Going to any other screen leaves it, which frees it. */
export function SoloRoom({ id, open, ...parts }: Props) {
  const { session, failure, reopen } = useSoloSession(id, open);
  const room = session?.room.value;
  if (failure) return <SoloFailure failure={failure} reopen={reopen} />;
  if (session && room) return <Joined {...parts} session={session} room={room} reopen={reopen} />;
  return <SoloWait retrying={session?.retrying.value} />;
}

function Joined(props: Omit<Props, "id" | "open"> & Omit<SoloView, "race">) {
  const { session, room, reopen, overlay, end, menu, explainsControls = false } = props;
  const [race, results] = [session.race.value, session.results.value];
  useWakeLock();
  // The next race is announced just before the room's phase changes, and the screen must not blink.
  const hasShown = useRef(false);
  hasShown.current ||= race !== null && (room.phase === "racing" || results !== null);
  const view = race && hasShown.current && { session, room, race, reopen };
  const buttons = view && <SoloButtons session={session}>{menu?.(view)}</SoloButtons>;
  return (
    <div class={session.online.value ? "room solo" : "room solo offline"}>
      {view ? (
        <RaceScreen
          key={`${view.race.table} ${view.race.route} ${view.race.racers.length}`}
          session={session}
          room={room}
          race={view.race}
          explainsControls={explainsControls}
          buttons={buttons}
          end={({ results }) => (end ? end({ ...view, results }) : buttons)}
        >
          {!(results && end) && overlay?.(view)}
        </RaceScreen>
      ) : room.phase === "racing" ? (
        <SoloWait />
      ) : (
        <SoloCard late>
          <button
            type="button"
            class="primary big"
            onClick={() => session.send({ type: "start" })}
          >{t`Drive`}</button>
          <BackButton />
        </SoloCard>
      )}
      <RoomNotices session={session} />
    </div>
  );
}

function SoloWait({ retrying }: { retrying?: boolean }) {
  return (
    <SoloCard late>
      <p role="status">
        {retrying
          ? t`The server is not answering. Trying again…`
          : t({ message: "Setting the table…", comment: "Shown while a drive loads" })}
      </p>
      <MaintenanceNotice />
      <BackButton />
    </SoloCard>
  );
}

function SoloFailure({ failure, reopen }: { failure: unknown; reopen(): void }) {
  const isOutOfDate = failure instanceof Refusal && failure.code === "version";
  const { text, detail, retry } = failureWording(failure);
  return (
    <SoloCard>
      <p role="alert">{text}</p>
      {detail && <p class="secondary-text">{detail}</p>}
      <MaintenanceNotice />
      {retry && (
        <button
          type="button"
          class="primary"
          onClick={isOutOfDate ? () => location.reload() : reopen}
        >
          {retry}
        </button>
      )}
      <BackButton />
    </SoloCard>
  );
}

function BackButton() {
  return (
    <button type="button" onClick={goBack}>
      {t({ message: "Back", comment: "Button: go to the screen before" })}
    </button>
  );
}
