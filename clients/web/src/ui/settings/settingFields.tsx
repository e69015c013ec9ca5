// Fields that each change one stored setting.

import { t } from "@lingui/core/macro";
import type { Signal } from "@preact/signals";
import { musicVolume, soundVolume } from "../../settings";
import { Toggle } from "../widgets/Toggle";

export function SettingToggle({ label, setting }: { label: string; setting: Signal<boolean> }) {
  return (
    <Toggle
      label={label}
      checked={setting.value}
      onChange={(on) => {
        setting.value = on;
      }}
    />
  );
}

export function VolumeSliders() {
  return (
    <>
      <VolumeSlider
        label={t({ message: "Sound", comment: "The volume of sound effects" })}
        volume={soundVolume}
      />
      <VolumeSlider label={t`Music`} volume={musicVolume} />
    </>
  );
}

function VolumeSlider({ label, volume }: { label: string; volume: Signal<number> }) {
  return (
    <label class="slider">
      <span>{label}</span>
      <input
        type="range"
        {...{ min: 0, max: 1, step: 0.1, value: volume.value }}
        onInput={(event) => {
          volume.value = event.currentTarget.valueAsNumber;
        }}
      />
    </label>
  );
}
