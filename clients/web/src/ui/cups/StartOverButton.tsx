import { t } from "@lingui/core/macro";
import { useAction } from "../useAction";
import { ConfirmButton } from "../widgets/ConfirmButton";
import { ErrorText } from "../widgets/Form";
import { startCupOver } from "./cupsApi";

export function StartOverButton({ cup, onDone }: { cup: string; onDone(): void }) {
  const { run, error } = useAction(onDone);
  return (
    <>
      <ConfirmButton
        label={t({
          message: "Start over",
          comment: "Button: begin a cup again from its first race",
        })}
        confirmLabel={t({
          message: "Start over",
          comment: "Button: begin a cup again from its first race",
        })}
        onConfirm={() => run(() => startCupOver(cup))}
      >{t`Give up this cup's points, and go back to its first race? Any trophy stays.`}</ConfirmButton>
      <ErrorText text={error} />
    </>
  );
}
