import { msg } from "@lingui/core/macro";
import { afterEach, expect, test } from "vitest";
import { activate } from "../src/i18n/i18n";
import { PAD_LABELS } from "../src/input/gamepads";
import { keyLabel, keySetLabel } from "../src/input/keyBindings";

afterEach(() => activate("en", {}));

test("only a set's first key says that it is on the number pad", () => {
  expect([1, 3].map(keySetLabel)).toEqual(["W A S D", "Num 8 4 5 6"]);
});

test("a key's or button's name follows the language, and what is printed on it does not", () => {
  activate("de", { [msg`Space`.id]: ["Leertaste"], [msg`Stick`.id]: ["Knüppel"] });
  expect([keyLabel("Space"), PAD_LABELS.left]).toEqual(["Leertaste", "Knüppel"]);
  expect([keyLabel("KeyW"), PAD_LABELS.throttle]).toEqual(["W", "A"]);
});
