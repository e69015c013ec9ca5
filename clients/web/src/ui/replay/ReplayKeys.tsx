import type { MessageDescriptor } from "@lingui/core";
import { msg, t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import { translate } from "../../i18n/i18n";
import { hasKeyboard, hasNoModifier } from "../../input/keyboard";
import { Listeners } from "../../listeners";
import { TAPE_TICKS_PER_FRAME, TICKS_PER_SECOND } from "../../net/protocol";
import { Dialog } from "../widgets/Dialog";
import type { ReplayView } from "./replayView";

const SKIP_TICKS = 5 * TICKS_PER_SECOND;

interface Shortcut {
  /** As `KeyboardEvent` gives them. The code serves a layout that has no Latin letters. */
  key: string;
  code: string;
  label: string | MessageDescriptor;
  does: MessageDescriptor;
  repeats?: boolean;
  act(view: ReplayView): void;
}

function stepFrame(view: ReplayView, frames: number): void {
  view.player.setPlaying(false);
  view.skip(frames * TAPE_TICKS_PER_FRAME);
}

const SHORTCUTS: Shortcut[] = [
  {
    ...{
      key: " ",
      code: "Space",
      label: msg({ message: "Space", comment: "The space bar" }),
      does: msg`Play or pause`,
    },
    act: (view) => view.player.togglePlaying(),
  },
  {
    ...{
      key: "arrowleft",
      code: "ArrowLeft",
      label: "←",
      does: msg`Back 5 seconds`,
      repeats: true,
    },
    act: (view) => view.skip(-SKIP_TICKS),
  },
  {
    ...{
      key: "arrowright",
      code: "ArrowRight",
      label: "→",
      does: msg({ message: "On 5 seconds", comment: "Skips forward in a replay" }),
      repeats: true,
    },
    act: (view) => view.skip(SKIP_TICKS),
  },
  {
    ...{ key: "p", code: "KeyP", label: "P", does: msg`Previous moment` },
    act: (view) => view.jumpTo(view.previousMoment),
  },
  {
    ...{ key: "n", code: "KeyN", label: "N", does: msg`Next moment` },
    act: (view) => view.jumpTo(view.nextMoment),
  },
  {
    // not translated: the code is KeyboardEvent's
    ...{ key: ",", code: "Comma", label: ",", does: msg`Back one frame`, repeats: true },
    act: (view) => stepFrame(view, -1),
  },
  {
    // not translated: the code is KeyboardEvent's
    ...{
      key: ".",
      code: "Period",
      label: ".",
      does: msg({ message: "On one frame", comment: "Steps forward in a replay" }),
      repeats: true,
    },
    act: (view) => stepFrame(view, 1),
  },
];

function shortcutFor(event: KeyboardEvent): Shortcut | undefined {
  if (!hasNoModifier(event) || document.querySelector("dialog[open]")) return undefined;
  const key = event.key.toLowerCase();
  const isLatin = /^[ -~]+$/.test(key);
  return SHORTCUTS.find((each) => (isLatin ? each.key === key : each.code === event.code));
}

/** The viewer's keys, which act wherever the focus is, and a button that lists them. */
export function ReplayKeys({ view }: { view: ReplayView }) {
  useEffect(() => {
    const listeners = new Listeners();
    listeners.add(window, "keydown", (event: KeyboardEvent) => {
      if (event.key === "Escape") view.showsReel.value = false;
      const shortcut = shortcutFor(event);
      if (!shortcut || event.defaultPrevented) return; // an arrow may have moved the focus
      event.preventDefault(); // or the control with the focus would act too
      view.showsReel.value = false;
      if (shortcut.repeats || !event.repeat) shortcut.act(view);
    });
    // Firefox presses a button when Space comes up, whatever became of its going down.
    listeners.add(window, "keyup", (event: KeyboardEvent) => {
      if (shortcutFor(event)) event.preventDefault();
    });
    return listeners.removeAll;
  }, [view]);
  if (!hasKeyboard.value) return null;
  return (
    <Dialog
      title={t({ message: "Keys", comment: "The keyboard's shortcuts" })}
      icon="M3 7h18v11H3zM7 11h.1M12 11h.1M17 11h.1M8 14.5h8"
    >
      <dl class="replay-keys">
        {SHORTCUTS.map(({ key, label, does }) => (
          <div key={key}>
            <dt>
              <kbd>{typeof label === "string" ? label : translate(label)}</kbd>
            </dt>
            <dd>{translate(does)}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
