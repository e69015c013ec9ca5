import { t } from "@lingui/core/macro";
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { TableSummary } from "../../net/protocol";
import { makeSurprise } from "../generatedTables";
import { useAction } from "../useAction";
import "./surprise.css";

interface Props {
  label: string;
  /** Not called if the button has gone meanwhile, as it has once a race has begun. */
  onMade(table: TableSummary): void | Promise<void>;
}

/** Has the server generate a fresh table, which takes a few seconds. */
export function SurpriseButton({ label, onMade }: Props) {
  const { run, error } = useAction();
  const waiting = useSignal(false);
  const latest = useRef<Props["onMade"] | null>(null);
  latest.current = onMade;
  useEffect(
    () => () => {
      latest.current = null;
    },
    [],
  );
  const make = async () => {
    waiting.value = true;
    try {
      const table = await makeSurprise();
      await latest.current?.(table);
    } finally {
      waiting.value = false;
    }
  };
  return (
    <>
      <button type="button" class="surprise" aria-busy={waiting.value} onClick={() => run(make)}>
        <span aria-live="polite">
          {waiting.value
            ? t({ message: "Laying a table…", comment: "Shown while a new table is being made" })
            : label}
        </span>
      </button>
      {error && !waiting.value && (
        <p class="error-message" role="alert">
          {error}
        </p>
      )}
    </>
  );
}
