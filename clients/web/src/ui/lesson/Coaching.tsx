import type { MessageDescriptor } from "@lingui/core";
import { msg, t } from "@lingui/core/macro";
import { useEffect, useRef, useState } from "preact/hooks";
import { translate } from "../../i18n/i18n";
import { useDeviceInHand } from "../../input/deviceInHand";
import { usingTouch } from "../../input/touch";
import type { LessonStatus, StepProgress } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { autoThrottle } from "../../settings";
import { playChime } from "../../sound/tunes";
import { TouchLayoutPicker } from "../settings/TouchLayoutPicker";
import { Icon } from "../widgets/Icon";
import { HINTS, PRAISE, promptFor, STEP_NAMES } from "./prompts";
import { SkipButtons } from "./SkipButtons";

const TICK_ICON = "M5 13l4.5 4.5L19 7";
const SKIPPED_ICON = "M7 12h10";
const PRAISE_MS = 1500;
const STATE_NAMES: Record<StepProgress["state"], MessageDescriptor> = {
  waiting: msg({ message: "To come", context: "state of a lesson's step" }),
  current: msg({ message: "Now", context: "state of a lesson's step" }),
  done: msg({ message: "Done", context: "state of a lesson's step" }),
  skipped: msg({ message: "Skipped", context: "state of a lesson's step" }),
};

/** The one thing to do now, with the controls of the device in hand, and how far the lesson is. */
export function Coaching({ session, status }: { session: RoomSession; status: LessonStatus }) {
  const device = useDeviceInHand();
  const { steps, hint, holds_item: holdsItem } = status;
  const index = steps.findIndex(({ state }) => state === "current");
  const step = steps[index]?.step;
  const standing = hint === "standing";
  const { title, how, controls } = step
    ? promptFor(step, { device, autoThrottle: autoThrottle.value, holdsItem, standing })
    : { title: t`You can drive!`, how: t`Now for a race.`, controls: [] };
  const done = steps.filter(({ state }) => state === "done");
  const praised = usePraise(done.length, !step) && done[done.length - 1]?.step;
  const help = hint && !standing && translate(HINTS[hint]);
  usePointingOut(controls.join(" "));
  return (
    <>
      <section class={step ? "coach" : "coach over"} aria-label={t`Lesson`} data-step={step}>
        <div class="coach-card">
          <span key={index} class="coach-mark icon" aria-hidden="true">
            {step ? index + 1 : <Icon path={TICK_ICON} />}
          </span>
          <div class="coach-words" role="status">
            <h1 key={title}>{title}</h1>
            <p>{how}</p>
          </div>
          <Progress steps={steps} />
        </div>
        <div role="status">
          {help && <p class="coach-remark">{help}</p>}
          {praised && !help && (
            <p class="coach-remark praise icon">
              <Icon path={TICK_ICON} /> {translate(PRAISE[praised])}
            </p>
          )}
        </div>
      </section>
      {step && <SkipButtons session={session} device={device} />}
      {step === "go" && usingTouch.value && (
        <div class="hint touch-hint">
          <TouchLayoutPicker />
        </div>
      )}
    </>
  );
}

function Progress({ steps }: { steps: StepProgress[] }) {
  return (
    <ol
      class="coach-progress"
      aria-label={t({ message: "Steps", comment: "The parts of the driving lesson" })}
    >
      {steps.map(({ step, state }) => (
        <li key={step} class={`icon ${state}`} aria-label={translate(STEP_NAMES[step])}>
          <span role="img" aria-label={translate(STATE_NAMES[state])}>
            {state === "done" && <Icon path={TICK_ICON} />}
            {state === "skipped" && <Icon path={SKIPPED_ICON} />}
          </span>
        </li>
      ))}
    </ol>
  );
}

/** Sounds a chime whenever one more step is done, and is true for a moment after. */
function usePraise(done: number, isLast: boolean): boolean {
  const before = useRef(done);
  const [praising, setPraising] = useState(false);
  useEffect(() => {
    const isMore = done > before.current;
    before.current = done;
    setPraising(isMore);
    if (!isMore) return;
    playChime(isLast);
    const timer = setTimeout(() => setPraising(false), PRAISE_MS);
    return () => clearTimeout(timer);
  }, [done]);
  return praising;
}

/** The HUD and the touch controls are not inside the coach, and older browsers have no `:has`. */
function usePointingOut(controls: string): void {
  useEffect(() => {
    document.body.dataset.teaching = controls;
    return () => {
      delete document.body.dataset.teaching;
    };
  }, [controls]);
}
