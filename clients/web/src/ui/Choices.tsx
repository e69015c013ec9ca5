import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

export interface Choice<T> {
  value: T;
  name: string;
  /** Shown instead of the name. */
  face?: ComponentChildren;
  disabled?: boolean;
}

interface Props<T> {
  label: string;
  look: "tabs" | "tables" | "cars" | "colors";
  choices: Choice<T>[];
  chosen: T;
  disabled?: boolean;
  choose(value: T): void;
}

/** Radio buttons underneath, so that arrow keys and screen readers work as they should. */
export function Choices<T>({ label, look, choices, chosen, disabled, choose }: Props<T>) {
  const group = useId();
  return (
    <fieldset class={`choices ${look}`} disabled={disabled}>
      <legend>{label}</legend>
      <div>
        {choices.map(({ value, name, face, disabled }) => (
          <label key={`${name} ${value}`}>
            <input
              type="radio"
              name={group}
              aria-label={name}
              checked={value === chosen}
              disabled={disabled}
              onChange={() => choose(value)}
            />
            {face ?? name}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface ToggleProps {
  label: string;
  on: boolean;
  disabled?: boolean;
  set(on: boolean): void;
}

export function Toggle({ label, on, disabled, set }: ToggleProps) {
  return (
    <label class="toggle">
      <input type="checkbox" checked={on} disabled={disabled} onChange={() => set(!on)} />
      {label}
    </label>
  );
}
