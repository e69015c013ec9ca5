import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { KEY_SETS, keyFor, labelOf, rebind, resetKeys } from "../input/bindings";
import { ACTIONS, type Action } from "../input/intent";
import { isPlainPress } from "../input/keyboard";
import { hasTouch } from "../input/touch";
import { autoThrottle, chaseOn, guideOn, leadOn } from "../options";
import { Toggle } from "./Choices";
import { adjust, place } from "./place";

const ACTION_NAMES: Record<Action, string> = {
  throttle: "Go",
  brake: "Brake",
  left: "Left",
  right: "Right",
  handbrake: "Handbrake",
  respawn: "Respawn",
  horn: "Horn",
};

const PREFERENCES = [
  ["Automatic throttle", autoThrottle],
  ["Show the best line", guideOn],
  ["Chase camera, which turns with the car", chaseOn],
  ["Hide lag by drawing ahead", leadOn],
] as const;

export function Settings() {
  return (
    <>
      {PREFERENCES.map(([label, option]) => (
        <Toggle
          key={label}
          label={label}
          on={option.value}
          set={(on) => {
            option.value = on;
          }}
        />
      ))}
      <Toggle
        label="Controller only: the race is on another screen"
        on={Boolean(place.value.pad)}
        set={(pad) => adjust({ pad })}
      />
      {!hasTouch.value && <Keys />}
    </>
  );
}

function Keys() {
  const awaited = useSignal<{ set: number; action: Action } | null>(null);
  const target = awaited.value;
  useEffect(() => {
    if (!target) return;
    const take = (event: KeyboardEvent) => {
      if (!isPlainPress(event)) return; // Ctrl and Alt stay the browser's: Ctrl+W would close the tab
      if (event.code !== "Tab") event.preventDefault();
      if (event.code !== "Escape" && event.code !== "Tab")
        rebind(target.set, target.action, event.code);
      awaited.value = null;
    };
    addEventListener("keydown", take);
    return () => removeEventListener("keydown", take);
  }, [target, awaited]);

  const cell = (set: number, action: Action) => {
    const label =
      target?.set === set && target.action === action
        ? "Press a key"
        : labelOf(keyFor(set, action));
    const wait = () => {
      awaited.value = { set, action };
    };
    return (
      <td key={set}>
        <button
          type="button"
          aria-label={`${ACTION_NAMES[action]}, set ${set + 1}: ${label}`}
          onClick={wait}
        >
          {label}
        </button>
      </td>
    );
  };
  return (
    <>
      <table class="keys">
        <caption class="quiet">
          Alone, every set of keys drives your car. Choose a key to change it to any but Ctrl or
          Alt.
        </caption>
        <tbody>
          {ACTIONS.map((action) => (
            <tr key={action}>
              <th scope="row">{ACTION_NAMES[action]}</th>
              {KEY_SETS.map((_, set) => cell(set, action))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="quiet">
        On a pad: stick to steer, A to go, B to brake, X for the handbrake, Y to respawn.
      </p>
      <button type="button" onClick={resetKeys}>
        Reset the keys
      </button>
    </>
  );
}
