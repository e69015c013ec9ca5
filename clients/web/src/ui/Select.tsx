interface Props {
  label: string;
  value: string;
  options: [value: string, name: string][];
  /** The label is only for screen readers. */
  bare?: boolean;
  disabled?: boolean;
  choose(value: string): void;
}

export function Select({ label, value, options, bare, disabled, choose }: Props) {
  return (
    <label class="field">
      {!bare && <span>{label}</span>}
      <select
        aria-label={label}
        value={value}
        disabled={disabled}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        {options.map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
