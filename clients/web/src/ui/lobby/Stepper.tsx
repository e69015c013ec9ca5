interface Props {
  label: string;
  value: number;
  least: number;
  most: number;
  disabled: boolean;
  change(value: number): void;
}

export function Stepper({ label, value, least, most, disabled, change }: Props) {
  const step = (by: number, sign: string, word: string) => (
    <button
      type="button"
      aria-label={`${word} ${label.toLowerCase()}`}
      disabled={disabled || value + by < least || value + by > most}
      onClick={() => change(value + by)}
    >
      {sign}
    </button>
  );
  return (
    <fieldset class="stepper">
      <legend>{label}</legend>
      <div>
        {step(-1, "−", "Fewer")}
        <output>{value}</output>
        {step(1, "+", "More")}
      </div>
    </fieldset>
  );
}
