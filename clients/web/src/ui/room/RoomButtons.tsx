import { t } from "@lingui/core/macro";
import { TextSizePicker } from "../../access/TextSizePicker";
import { MAX_SEATS, type RoomInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { linkDetailsShown, reactionsShown } from "../../settings";
import { singleClick } from "../doubleClicks";
import { DriverList } from "../lobby/DriverList";
import { SpectatorsDialog } from "../lobby/SpectatorsDialog";
import { address, goHome, goTo, navigate } from "../pageAddress";
import { DriverSettings } from "../settings/DriverSettings";
import { LanguagePicker } from "../settings/LanguagePicker";
import { SettingToggle, VolumeSliders } from "../settings/settingFields";
import { isDraft } from "../uploadedTables";
import { Dialog } from "../widgets/Dialog";
import { Icon } from "../widgets/Icon";
import { MuteButton } from "../widgets/MuteButton";
import { LinkStatus } from "./LinkStatus";
import { ReactionButton } from "./Reactions";
import { WatchOptions } from "./WatchOptions";

export const MENU_ICON = "M5 7h14M5 12h14M5 17h14";
const RESTART_ICON = "M6 5v14M19 5l-9 7 9 7z";

/** The menu, mute, reaction and restart buttons and the ping, shown on every screen of a room. */
export function RoomButtons({ session, room }: { session: RoomSession; room: RoomInfo }) {
  const [racing, isHost] = [room.phase === "racing", session.isHost.value];
  const [seat, guestSeat] = session.me.value?.seats ?? [];
  const triesAgain = racing && isHost && room.takeover !== null;
  const restarts = racing && session.againstClock && session.myRows.value.length > 0 && !triesAgain;
  const leave = () => {
    session.leave();
    goHome();
  };
  return (
    <div class={address.value.watching && racing ? "room-buttons auto-hide" : "room-buttons"}>
      <Dialog title={t`Menu`} icon={MENU_ICON}>
        <div class="row actions">
          {racing && isHost && (
            <button
              type="button"
              onClick={singleClick(() => session.send({ type: "stop" }))}
            >{t`Stop the race`}</button>
          )}
          {address.value.watching && seat === undefined && room.seats.length < MAX_SEATS && (
            <button
              type="button"
              onClick={() => navigate({ code: room.code })}
            >{t`Take a seat`}</button>
          )}
          <button type="button" onClick={leave}>{t`Leave the room`}</button>
        </div>
        {racing && isHost && (
          <>
            <DriverList session={session} room={room} />
            <SpectatorsDialog session={session} room={room} />
          </>
        )}
        {seat === undefined ? (
          <>
            <WatchOptions session={session} />
            <VolumeSliders />
          </>
        ) : (
          <DriverSettings session={session} />
        )}
        <SettingToggle label={t`Show people's reactions`} setting={reactionsShown} />
        <SettingToggle label={t`Show jitter and loss beside the ping`} setting={linkDetailsShown} />
        <TextSizePicker />
        <LanguagePicker />
      </Dialog>
      {!session.controllerOnly.value && <MuteButton />}
      <ReactionButton session={session} />
      {restarts && seat !== undefined && guestSeat === undefined && (
        <button
          type="button"
          class="icon"
          aria-label={t({ message: "Restart", comment: "A button: begin the lap again" })}
          onClick={() => session.restart(seat)}
        >
          <Icon path={RESTART_ICON} />
        </button>
      )}
      {triesAgain && (
        <button
          type="button"
          class="icon"
          aria-label={t`Try again`}
          title={t`Try again`}
          onClick={singleClick(() => session.send({ type: "restart" }))}
        >
          <Icon path={RESTART_ICON} />
        </button>
      )}
      <BackToEditor session={session} />
      <LinkStatus session={session} />
    </div>
  );
}

/** A link back to the editor, shown only to the host of a test drive. */
function BackToEditor({ session }: { session: RoomSession }) {
  if (!isDraft(session.room.value?.options.table ?? "") || !session.isHost.value) return null;
  // With no reload, which would lose a draft that the browser has refused to store.
  const goBack = (event: Event) => {
    event.preventDefault();
    session.leave();
    goTo({ edit: "" });
  };
  return <a class="button" href="?edit" onClick={goBack}>{t`Back to the editor`}</a>;
}
