import { t } from "@lingui/core/macro";

interface Props {
  label: string;
  value: number;
  min: number;
  max: number;
  step?: number;
  /** What a screen reader calls the minus and the plus button. */
  buttonLabels?: [fewer: string, more: string];
  onChange(value: number): void;
}

/** A number between a minus and a plus button. A press on the number lists every value. */
export function Stepper({ label, value, min, max, step = 1, buttonLabels, onChange }: Props) {
  // Rounded, or three steps of 0.1 would show as 0.30000000000000004.
  const stepped = (from: number, by: number) => Math.round((from + by * step) * 1e9) / 1e9;
  const count = Math.round((max - min) / step) + 1;
  const values = Array.from({ length: count }, (_, n) => stepped(min, n));
  const [fewer, more] = buttonLabels ?? [t`Decrease: ${label}`, t`Increase: ${label}`];
  const stepButton = (by: number, sign: string, name: string) => (
    <button
      type="button"
      aria-label={name}
      disabled={stepped(value, by) < min || stepped(value, by) > max}
      onClick={() => onChange(stepped(value, by))}
    >
      {sign}
    </button>
  );
  return (
    <fieldset class="stepper">
      <legend>{label}</legend>
      <div>
        {stepButton(-1, "−", fewer)}
        <select
          aria-label={label}
          value={value}
          onChange={(event) => onChange(Number(event.currentTarget.value))}
        >
          {values.map((each) => (
            <option key={each} value={each}>
              {each}
            </option>
          ))}
        </select>
        {stepButton(1, "+", more)}
      </div>
    </fieldset>
  );
}
