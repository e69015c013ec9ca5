import { t } from "@lingui/core/macro";
import { effect } from "@preact/signals";
import { textScale } from "../settings";
import { percent } from "../ui/format";
import { RadioGroup } from "../ui/widgets/RadioGroup";

const SCALES = [1, 1.25, 1.5];

/** Keeps the page's text at the chosen size. Call it once, as the page loads. */
export function followTextSize(): void {
  effect(() => {
    const scale = SCALES.includes(textScale.value) ? textScale.value : 1;
    document.documentElement.style.setProperty("--text-scale", String(scale));
    document.documentElement.toggleAttribute("data-large-text", scale > 1);
  });
}

export function TextSizePicker() {
  return (
    <RadioGroup
      label={t`Text size`}
      variant="tabs"
      choices={SCALES.map((value) => ({ value, name: percent(value) }))}
      selected={textScale.value}
      onChange={(scale) => {
        textScale.value = scale;
      }}
    />
  );
}
