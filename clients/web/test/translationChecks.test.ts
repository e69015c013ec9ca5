import { expect, test } from "vitest";
import { catalogueProblems, translationProblems } from "../lint/checkCatalogues.js";
import { textProblems } from "../lint/checkTexts.js";

const inComponent = (code) => textProblems(`const Part = () => ${code};`, "ui/Part.tsx");

test.each([
  "<p>Ready</p>",
  '<p>{mine ? "you" : name}</p>',
  '<input placeholder="code" />',
  '<Toggle about="Turns with the car" />',
  'say("the room is full")',
  'drawText(ctx, won ? "WINNER" : name, 0, 0, 20, "gold")',
  'ctx.fillText("finish", 0, 0)',
  'names.join(" and ")',
  `<p>{\`\${laps} laps\`}</p>`,
  `<Trans>Won by {mine ? "you" : name}</Trans>`,
])("words outside the catalogue are found in %s", (code) => {
  expect(inComponent(code)).toEqual([expect.stringContaining("outside the catalogue")]);
});

test.each([
  '<p class="row actions" title={t`Ready`}>{count} / {most}</p>',
  '<Trans context="race">Won by <b>{name}</b></Trans>',
  'plural(laps, { one: "One lap", other: "# laps to go" })',
  'key === "ArrowUp" || key === "Enter"',
  '\n// not translated: a header\nsend("Bearer token")',
])("nothing is found in %s", (code) => {
  expect(inComponent(code)).toEqual([]);
});

test("a text or a number that would not follow the language is found", () => {
  expect(textProblems("const READY = t`Ready`;")).toEqual([expect.stringContaining("runs before")]);
  expect(textProblems("const READY = msg`Ready`;")).toEqual([]);
  expect(inComponent("gap.toFixed(2)")).toEqual([expect.stringContaining("ignores the language")]);
});

const LAPS = "{name}: {laps, plural, one {# lap} other {# laps}}";

test.each([
  ["{name} wins", "{name} wygrywa", []],
  ["{name} wins", "", ["has no translation"]],
  ["{name} wins", "{imie} wygrywa", ["lacks {name}", "has an unknown {imie}"]],
  ["{name} wins", "{name wygrywa", [expect.stringContaining("not an ICU message")]],
  ["<0>Go</0>", "Start", ["lacks <0>", "lacks </0>"]],
  ["<0>Go</0>", "</0>Start<0>", ["has tags that do not pair up"]],
  ["{0} wins", "{0} wygrywa", ["has a placeholder with no name"]],
  [LAPS, "{name}: {laps, plural, one {#} few {#} many {#} other {#}}", []],
  [LAPS, "{name}: {laps, plural, one {#} many {#} other {#}}", ['{laps} lacks the form "few"']],
  [LAPS, "{laps, plural, one {{name}} few {#} many {{name} #} other {{name} #}}", ["lacks {name}"]],
  [
    LAPS,
    "{name}: {laps, plural, one {jedno} few {kilka} many {#} other {#}}",
    ['{laps} lacks # in the form "few"'],
  ],
  ["{name} wins", "{name, number} wygrywa", ["formats {name}, which may be text"]],
])("%s as %s", (english, polish, problems) => {
  expect(translationProblems(english, polish, "pl")).toEqual(problems);
});

test("a catalogue holds the messages of the source, and no others", () => {
  const catalogue = { old: { message: "Steady", translation: "Fertig" } };
  expect(catalogueProblems({ go: { message: "Go" } }, catalogue, "de")).toEqual([
    expect.stringContaining('"Go" is missing'),
    expect.stringContaining('"Steady" is no longer used'),
  ]);
});
