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
        {title}
        {over && replay && hasButtons && (
          <a href={replayLink({ replay })} target="_blank" rel="noopener">
            Replay
          </a>
        )}
        {!over &&
          (live?.stage === "racing" && onWatch && hasButtons ? (
            <button type="button" onClick={() => onWatch(code)}>
              {progress} · Watch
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
      <Dialog title="Run again…">
        <p>Its result leaves the bracket, and any later round is drawn again.</p>
        <button type="button" class="danger" onClick={runAgain}>
          Run it again
        </button>
        <ErrorText text={error} />
      </Dialog>
    </div>
  );
}
