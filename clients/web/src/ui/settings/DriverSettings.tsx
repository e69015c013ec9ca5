import { t } from "@lingui/core/macro";
import { hasKeyboard } from "../../input/keyboard";
import { usingStick } from "../../input/touch";
import type { RoomSession } from "../../net/roomSession";
import {
  autoThrottle,
  chaseCameraEnabled,
  guideEnabled,
  helpChoice,
  leadEnabled,
  rumbleEnabled,
} from "../../settings";
import { updateAddress } from "../pageAddress";
import { Toggle } from "../widgets/Toggle";
import { HelpToggle, helpExplained } from "./HelpToggle";
import { KeyBindingTable } from "./KeyBindingTable";
import { SettingToggle, VolumeSliders } from "./settingFields";
import { TouchLayoutPicker } from "./TouchLayoutPicker";

/** A driver's own settings and keys. A controller has no picture or sound, and so none for those. */
export function DriverSettings({ session }: { session?: RoomSession }) {
  return (
    <>
      <TouchLayoutPicker />
      {session ? <HelpToggle session={session} /> : <HelpInNextRoom />}
      {!usingStick.value && <SettingToggle label={t`Automatic throttle`} setting={autoThrottle} />}
      <SettingToggle label={t`Rumble on a pad or phone`} setting={rumbleEnabled} />
      {session && !session.room.value?.solo && <ControllerToggle session={session} />}
      {!session?.controllerOnly.value && (
        <>
          <SettingToggle
            label={t({
              message: "Show the best line",
              comment: "The racing line, drawn on the road",
            })}
            setting={guideEnabled}
          />
          <SettingToggle
            label={t`Chase camera, which turns with the car`}
            setting={chaseCameraEnabled}
          />
          <SettingToggle
            label={t({
              message: "Hide lag by drawing ahead",
              comment: "Cars are drawn where they are predicted to be",
            })}
            setting={leadEnabled}
          />
          <VolumeSliders />
        </>
      )}
      {hasKeyboard.value && <KeyBindingTable />}
    </>
  );
}

function HelpInNextRoom() {
  return (
    <div class="help-toggle">
      <Toggle
        label={t`Steering help`}
        checked={helpChoice.value === "on"}
        onChange={(on) => {
          helpChoice.value = on ? "on" : "off";
        }}
      />
      <p class="secondary-text">{helpExplained()}</p>
    </div>
  );
}

function ControllerToggle({ session }: { session: RoomSession }) {
  return (
    <Toggle
      label={t`Controller only: the race is on another screen`}
      checked={Boolean(session.me.value?.controller)}
      onChange={(on) => {
        session.send({ type: "use_as_controller", on });
        updateAddress({ controllerOnly: on });
      }}
    />
  );
}
