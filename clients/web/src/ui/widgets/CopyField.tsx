import { t } from "@lingui/core/macro";
import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";

interface Props {
  label: string;
  text: string;
  /** The button's words, if it is shown without the text. */
  buttonOnly?: string;
}

/** Copies a field's text, and says whether the browser allowed it. Call it in a click. */
export async function copyFrom(field: HTMLInputElement): Promise<boolean> {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Over plain http on a LAN there is no navigator.clipboard.
    return document.execCommand("copy");
  }
}

/** Read-only text with a button that copies it. */
export function CopyField({ label, text, buttonOnly }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const copied = useSignal(false);
  const copy = async () => {
    copied.value = await copyFrom(field.current as HTMLInputElement);
  };
  return (
    <div class={buttonOnly ? "copy-field button-only small-buttons" : "copy-field"}>
      <input
        ref={field}
        dir="ltr"
        aria-label={label}
        readOnly
        value={text}
        tabIndex={buttonOnly ? -1 : 0}
      />
      <button type="button" onClick={copy}>
        {copied.value
          ? t({ message: "Copied", comment: "On the button, after a link is copied" })
          : (buttonOnly ?? t({ message: "Copy", comment: "Verb, on a button" }))}
      </button>
    </div>
  );
}
