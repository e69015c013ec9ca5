import type { MessageDescriptor } from "@lingui/core";
import { msg, t } from "@lingui/core/macro";
import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { translate } from "../../i18n/i18n";
import { ACTIONS, type Action } from "../../input/actions";
import { KEY_SETS, keyFor, keyLabel, rebind, resetKeys } from "../../input/keyBindings";
import { hasNoModifier } from "../../input/keyboard";

const ACTION_NAMES: Record<Action, MessageDescriptor> = {
  throttle: msg({ message: "Go", context: "what a key does", comment: "Accelerate" }),
  brake: msg({ message: "Brake", context: "what a key does", comment: "Slow down" }),
  left: msg({ message: "Left", context: "what a key does", comment: "Steer left" }),
  right: msg({ message: "Right", context: "what a key does", comment: "Steer right" }),
  handbrake: msg({ message: "Handbrake", context: "what a key does", comment: "Slide" }),
  respawn: msg({
    message: "Respawn",
    context: "what a key does",
    comment: "Put the car back on the road",
  }),
  horn: msg({ message: "Horn", context: "what a key does", comment: "Sound the horn" }),
  item: msg({
    message: "Item",
    context: "what a key does",
    comment: "Use the item that was picked up",
  }),
  flash: msg({ message: "Find me", context: "what a key does", comment: "Flash my car" }),
  accept_help: msg({
    message: "Accept help",
    context: "what a key does",
    comment: "Turn on steering help",
  }),
};

/** Every set of keys, each of which can be changed. */
export function KeyBindingTable() {
  const rebinding = useSignal<{ set: number; action: Action } | null>(null);
  const target = rebinding.value;
  useLayoutEffect(() => {
    if (!target) return;
    const onKeyDown = (event: KeyboardEvent) => {
      // Ctrl and Alt cannot be bound: Ctrl with W, for one, would close the tab mid-race.
      if (!hasNoModifier(event)) return;
      if (event.code !== "Tab") event.preventDefault();
      if (event.code !== "Escape" && event.code !== "Tab")
        rebind(target.set, target.action, event.code);
      rebinding.value = null;
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [target, rebinding]);

  const cell = (set: number, action: Action) => {
    const label =
      target?.set === set && target.action === action
        ? t({ message: "Press a key", comment: "On a narrow button" })
        : keyLabel(keyFor(set, action)) ||
          t({ message: "None", context: "key", comment: "No key does this; on a narrow button" });
    const startRebinding = () => {
      rebinding.value = { set, action };
    };
    return (
      <td key={set}>
        <button
          type="button"
          aria-label={t({
            message: `${{ action: translate(ACTION_NAMES[action]) }}, set ${{ number: set + 1 }}: ${{ key: label }}`,
            comment:
              "For a screen reader: what a key does, which set of keys it is in, and the key",
          })}
          onClick={startRebinding}
        >
          {label}
        </button>
      </td>
    );
  };
  return (
    <>
      <table class="key-bindings" data-takes-input={target ? "" : undefined}>
        <caption class="secondary-text">{t`Alone, every set of keys drives your car. Choose a key to change it to any but Ctrl or Alt.`}</caption>
        <tbody>
          {ACTIONS.map((action) => (
            <tr key={action}>
              <th scope="row">{translate(ACTION_NAMES[action])}</th>
              {KEY_SETS.map((_, set) => cell(set, action))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="secondary-text">{t`On a pad: stick to steer, A to go, B to brake, X for the handbrake, Y to respawn, the left bumper for an item, down on the D-pad to find your car, and Start to accept help.`}</p>
      <button type="button" onClick={resetKeys}>{t`Reset the keys`}</button>
    </>
  );
}
