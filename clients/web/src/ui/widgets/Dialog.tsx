import { t } from "@lingui/core/macro";
import { useSignal } from "@preact/signals";
import dialogPolyfill from "dialog-polyfill";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Icon } from "./Icon";

interface Props {
  title: string;
  /** What a screen reader calls the button, if not the title. */
  label?: string;
  /** An SVG path to show on the button instead of the title. */
  icon?: string;
  disabled?: boolean;
  wide?: boolean;
  children: ComponentChildren;
}

/** Closes the dialog in which the event happened. */
export function closeDialogOf({ target }: Event): void {
  (target as Element).closest("dialog")?.close();
}

/** A button that opens the browser's own modal, which traps the focus and closes on Escape. */
export function Dialog({ title, label, icon, disabled, wide, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  const open = useSignal(false);
  const toggle = () => {
    open.value = !open.value;
  };
  useEffect(() => {
    if (!ref.current) return;
    dialogPolyfill.registerDialog(ref.current); // for Safari before 15.4
    ref.current.showModal();
  }, [open.value]);
  return (
    <>
      <button
        type="button"
        class={icon ? "icon" : undefined}
        aria-label={label ?? title}
        disabled={disabled}
        onClick={toggle}
      >
        {icon ? <Icon path={icon} /> : title}
      </button>
      {open.value && (
        <dialog ref={ref} class={wide ? "wide" : undefined} aria-label={title} onClose={toggle}>
          <div class="card">
            <div class="row space-between dialog-title">
              <h2>
                <bdi>{title}</bdi>
              </h2>
              <button type="button" onClick={() => ref.current?.close()}>
                {t({ message: "Close", comment: "Verb, on a dialog's button" })}
              </button>
            </div>
            {children}
          </div>
        </dialog>
      )}
    </>
  );
}
