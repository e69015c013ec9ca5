import { t } from "@lingui/core/macro";
import { TextSizePicker } from "../../access/TextSizePicker";
import { Dialog } from "../widgets/Dialog";
import { DriverSettings } from "./DriverSettings";
import { LanguagePicker } from "./LanguagePicker";

const SLIDERS_ICON = "M4 7h16M4 12h16M4 17h16M9 5v4M15 10v4M8 15v4";

/** Opens a driver's settings and keys from outside a room. */
export function SettingsButton() {
  return (
    <Dialog title={t`Settings`} icon={SLIDERS_ICON}>
      <LanguagePicker />
      <TextSizePicker />
      <DriverSettings />
    </Dialog>
  );
}
