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
import { HELP_EXPLAINED, HelpToggle } from "./HelpToggle";
import { KeyBindingTable } from "./KeyBindingTable";
import { SettingToggle, VolumeSliders } from "./settingFields";
import { TouchLayoutPicker } from "./TouchLayoutPicker";

/** A driver's own settings and keys. A controller has no picture or sound, and so none for those. */
export function DriverSettings({ session }: { session?: RoomSession }) {
  return (
    <>
      <TouchLayoutPicker />
      {session ? <HelpToggle session={session} /> : <HelpInNextRoom />}
      {!usingStick.value && <SettingToggle label="Automatic throttle" setting={autoThrottle} />}
      <SettingToggle label="Rumble on a pad or phone" setting={rumbleEnabled} />
      {session && !session.room.value?.solo && <ControllerToggle session={session} />}
      {!session?.controllerOnly.value && (
        <>
          <SettingToggle label="Show the best line" setting={guideEnabled} />
          <SettingToggle
            label="Chase camera, which turns with the car"
            setting={chaseCameraEnabled}
          />
          <SettingToggle label="Hide lag by drawing ahead" setting={leadEnabled} />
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
        label="Steering help"
        checked={helpChoice.value === "on"}
        onChange={(on) => {
          helpChoice.value = on ? "on" : "off";
        }}
      />
      <p class="secondary-text">{HELP_EXPLAINED}</p>
    </div>
  );
}

function ControllerToggle({ session }: { session: RoomSession }) {
  return (
    <Toggle
      label="Controller only: the race is on another screen"
      checked={Boolean(session.me.value?.controller)}
      onChange={(on) => {
        session.send({ type: "use_as_controller", on });
        updateAddress({ controllerOnly: on });
      }}
    />
  );
}
