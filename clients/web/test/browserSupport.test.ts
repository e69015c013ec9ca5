import { expect, test } from "vitest";
import { scriptProblems, styleProblems } from "../lint/checkBrowserSupport.js";

test.each(["list.toSorted(byTime)", "AbortSignal.timeout(5)", "ctx.reset()", "path.roundRect(a)"])(
  "the lint finds %s",
  (source) => expect(scriptProblems(source)).toHaveLength(1),
);

test.each([
  "a:has(b) { top: 0 }",
  ":is(a, b) { top: 0 }",
  "a:not(b, i) { top: 0 }",
  "a { translate: 1px }",
  "a { aspect-ratio: 1 }",
  "a { align-content: safe center }",
  "a { height: 100dvh }",
  "a { color: color-mix(in srgb, red, blue) }",
])("the lint finds %s", (css) => expect(styleProblems(css)).toHaveLength(1));

test("the lint lets through what is old, or has a fallback", () => {
  expect(scriptProblems("list.sort(); ctx.createConicGradient?.(0, 0, 0)")).toEqual([]);
  expect(styleProblems("a { inset: 0 } @supports (scale: 1) { a { scale: 1 } }")).toEqual([]);
});
