import { t } from "@lingui/core/macro";
import type { Action } from "../../input/actions";
import { gamepads, PAD_LABELS } from "../../input/gamepads";
import { keyFor, keyLabel } from "../../input/keyBindings";
import { usingTouch } from "../../input/touch";
import type { RoomSession } from "../../net/roomSession";
import { ShortcutKey } from "../solo/ShortcutKey";

/** The one key or pad button for an action, to show on a button that does the same. */
export function Shortcut({ action }: { action: Action }) {
  const label = gamepads().length ? PAD_LABELS[action] : keyLabel(keyFor(1, action));
  return usingTouch.value || !label ? null : <ShortcutKey label={label} />;
}

export function TryAgainButton({ session, primary }: { session: RoomSession; primary?: boolean }) {
  return (
    <button
      type="button"
      class={primary ? "primary try-again" : "try-again"}
      onClick={() => session.send({ type: "start" })}
    >
      {t`Try again`} <Shortcut action="respawn" />
    </button>
  );
}
