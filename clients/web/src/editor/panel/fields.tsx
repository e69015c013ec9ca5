// Controls that change the table, each as one step of undo.

import type { Draft } from "../draft";
import type { TableFile } from "../table/tableFile";

interface SliderProps {
  draft: Draft;
  label: string;
  value: number;
  range: [least: number, most: number, step: number];
  apply(value: number): TableFile;
}

export function Slider({ draft, label, value, range: [min, max, step], apply }: SliderProps) {
  return (
    <label class="slider">
      <span>{label}</span>
      <input
        type="range"
        {...{ min, max, step, value }}
        onInput={(event) => draft.change(apply(event.currentTarget.valueAsNumber), label)}
        onChange={() => draft.file.endGesture()}
      />
      <output>{Number(value.toFixed(4))}</output>
    </label>
  );
}

interface TextProps {
  draft: Draft;
  label: string;
  value: string | undefined;
  placeholder?: string;
  maxLength?: number;
  apply(value: string): TableFile;
}

export function TextField({ draft, label, value = "", apply, ...attributes }: TextProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        value={value}
        maxLength={64}
        {...attributes}
        onInput={(event) => draft.change(apply(event.currentTarget.value), label)}
        onBlur={() => draft.file.endGesture()}
      />
    </label>
  );
}

/** Options for a `Select`, from the words that a file uses. */
export function wordOptions(words: string[]): [string, string][] {
  return words.map((word) => [word, word.replace(/./, (first) => first.toUpperCase())]);
}
