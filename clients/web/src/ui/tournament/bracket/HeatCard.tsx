import { t } from "@lingui/core/macro";
import type { Bracket, Heat, LiveHeat } from "../../../net/protocol";
import { address, replayLink } from "../../pageAddress";
import { useAction } from "../../useAction";
import { Dialog } from "../../widgets/Dialog";
import { ErrorText } from "../../widgets/Form";
import { HeatLines, linesOf } from "../HeatLines";
import { progressOf } from "../heatWording";
import { askTournament } from "../tournamentApi";

interface Props {
  bracket: Bracket;
  heat: Heat;
  title: string;
  live?: LiveHeat;
  /** Left out, this page cannot turn to the racing just now. */
  onWatch?(code: string): void;
  onChange(): void;
}

export function offersRunAgain({ is_organiser }: Bracket, heat: Heat): boolean {
  return is_organiser && heat.can_run_again && !address.value.watching;
}

/** What a heat's box in the bracket holds: who is awaited, who is ahead, or the result. */
export function HeatCard({ bracket, heat, title, live, onWatch, onChange }: Props) {
  const { code, over, replay } = heat;
  const hasButtons = !address.value.watching;
  const progress = progressOf(live, bracket.laps);
  return (
    <>
      <h3>
        <bdi>{title}</bdi>
        {over && replay && hasButtons && (
          <a href={replayLink({ replay })} target="_blank" rel="noopener">
            {t({ message: "Replay", comment: "Noun: a link to a race's recording" })}
          </a>
        )}
        {!over &&
          (live?.stage === "racing" && onWatch && hasButtons ? (
            <button type="button" onClick={() => onWatch(code)}>
              {progress} · {t`Watch`}
            </button>
          ) : (
            <span>{progress}</span>
          ))}
      </h3>
      <HeatLines lines={linesOf(bracket, heat, live)} you={bracket.you} />
      {offersRunAgain(bracket, heat) && (
        <RunAgain id={bracket.id} code={code} onChange={onChange} />
      )}
    </>
  );
}

function RunAgain({ id, code, onChange }: { id: string; code: string; onChange(): void }) {
  const { run, error } = useAction(onChange);
  const runAgain = () => run(() => askTournament(id, "POST", `/heats/${code}/again`));
  return (
    <div class="run-again">
      <Dialog title={t({ message: "Run again…", comment: "Button: have a heat raced again" })}>
        <p>
          {t({
            message: "Its result leaves the bracket, and any later round is drawn again.",
            comment: "Of a heat that is to be raced again",
          })}
        </p>
        <button type="button" class="danger" onClick={runAgain}>
          {t({ message: "Run it again", comment: "Button: have a heat raced again" })}
        </button>
        <ErrorText text={error} />
      </Dialog>
    </div>
  );
}
