import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { TextSizePicker } from "../../access/TextSizePicker";
import type { RoomSession } from "../../net/roomSession";
import { linkDetailsShown } from "../../settings";
import { LinkStatus } from "../room/LinkStatus";
import { MENU_ICON } from "../room/RoomButtons";
import { DriverSettings } from "../settings/DriverSettings";
import { LanguagePicker } from "../settings/LanguagePicker";
import { SettingToggle } from "../settings/settingFields";
import { Dialog } from "../widgets/Dialog";
import { MuteButton } from "../widgets/MuteButton";
import { goBack } from "./goBack";

interface Props {
  session: RoomSession;
  /** Shown at the top of the menu. */
  children?: ComponentChildren;
}

/** A solo room's menu and mute buttons, and the ping. */
export function SoloButtons({ session, children }: Props) {
  return (
    <div class="room-buttons">
      <Dialog title={t`Menu`} icon={MENU_ICON}>
        <div class="row actions">
          <button type="button" onClick={goBack}>{t`Leave`}</button>
        </div>
        {children}
        <DriverSettings session={session} />
        <SettingToggle label={t`Show jitter and loss beside the ping`} setting={linkDetailsShown} />
        <TextSizePicker />
        <LanguagePicker />
      </Dialog>
      <MuteButton />
      <LinkStatus session={session} />
    </div>
  );
}
