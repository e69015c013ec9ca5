import { useAction } from "../useAction";
import { ConfirmButton } from "../widgets/ConfirmButton";
import { ErrorText } from "../widgets/Form";
import { startCupOver } from "./cupsApi";

export function StartOverButton({ cup, onDone }: { cup: string; onDone(): void }) {
  const { run, error } = useAction(onDone);
  return (
    <>
      <ConfirmButton
        label="Start over"
        confirmLabel="Start over"
        onConfirm={() => run(() => startCupOver(cup))}
      >
        Give up this cup's points, and go back to its first race? Any trophy stays.
      </ConfirmButton>
      <ErrorText text={error} />
    </>
  );
}
