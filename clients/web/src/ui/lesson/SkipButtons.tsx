import { t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import type { DeviceInHand } from "../../input/deviceInHand";
import { gamepads, PAD_LABELS } from "../../input/gamepads";
import { bindingOf } from "../../input/keyBindings";
import { onPress } from "../../input/onPress";
import { Listeners } from "../../listeners";
import type { RoomSession } from "../../net/roomSession";

/** Skips one step, also by Enter or a gamepad's Start, or all of them. */
export function SkipButtons({ session, device }: { session: RoomSession; device: DeviceInHand }) {
  const skip = (whole: boolean) => session.send({ type: "skip", whole });
  useEffect(() => {
    const listeners = new Listeners();
    const skipOnEnter = ({ code, repeat, target }: KeyboardEvent) => {
      const isForAnother = bindingOf(code) || (target as Element).closest("button, a, dialog");
      if (code === "Enter" && !repeat && !isForAnother) skip(false);
    };
    listeners.add(window, "keydown", skipOnEnter);
    return listeners.removeAll;
  }, [session]);
  useEffect(() => onPress("accept_help", () => skip(false), gamepads), [session]);
  // A phone sends no click for a tap while another finger is down, as one is on Go.
  const skipping = (whole: boolean) => ({
    onClick: () => skip(whole),
    onTouchEnd(event: TouchEvent) {
      event.preventDefault();
      skip(whole);
    },
  });
  const hasEnter = device.kind === "keys" && !bindingOf("Enter");
  const shortcut = device.kind === "pad" ? PAD_LABELS.accept_help : hasEnter && "Enter";
  return (
    <div class="coach-skips">
      <button type="button" {...skipping(false)}>
        {t({ message: "Skip step", comment: "A small button in the driving lesson" })}{" "}
        {shortcut && <kbd>{shortcut}</kbd>}
      </button>
      <button type="button" {...skipping(true)}>
        {t({
          message: "Skip to race",
          comment: "A small button: leave out the rest of the lesson",
        })}
      </button>
    </div>
  );
}
