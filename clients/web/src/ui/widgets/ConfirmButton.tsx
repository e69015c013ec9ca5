import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

interface Props {
  label: string;
  confirmLabel: string;
  onConfirm(event: Event): void;
  /** The question. */
  children: ComponentChildren;
}

/** A button for something drastic, which turns into a question with yes and no. */
export function ConfirmButton({ label, confirmLabel, onConfirm, children }: Props) {
  const [asking, setAsking] = useState(false);
  const cancel = useRef<HTMLButtonElement>(null);
  useEffect(() => cancel.current?.focus(), [asking]);
  if (!asking)
    return (
      <button type="button" onClick={() => setAsking(true)}>
        {label}
      </button>
    );
  const confirm = (event: Event) => {
    setAsking(false);
    onConfirm(event);
  };
  return (
    <div class="confirm stack">
      <p>{children}</p>
      <div class="row actions">
        <button type="button" ref={cancel} onClick={() => setAsking(false)}>{t`Cancel`}</button>
        <button type="button" class="danger" onClick={confirm}>
          {confirmLabel}
        </button>
      </div>
    </div>
  );
}
