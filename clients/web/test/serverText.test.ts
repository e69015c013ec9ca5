import { afterEach, expect, test } from "vitest";
import { activate } from "../src/i18n/i18n";
import { MODE_TABS } from "../src/modes";
import { personName, roundTitle, tableBlurb, tableTitle } from "../src/serverText/names";
import { refusalText } from "../src/serverText/refusals";
import { REFUSALS } from "../src/serverText/refusalTexts";
import {
  GENERATED_BLURBS,
  MODE_TEXTS,
  TABLE_TEXTS,
  UPLOAD_TEXTS,
} from "../src/serverText/shippedTexts";

afterEach(() => activate("en", {}));

test("a refusal is worded from its key, with its count and a user's text in place", () => {
  const rooms = { code: "too_fast", message: "", key: "open_rooms" } as const;
  expect([1, 4].map((count) => refusalText({ ...rooms, args: { count } }))).toEqual([
    "Your address may have 1 room open at once.",
    "Your address may have 4 rooms open at once.",
  ]);
  activate("de", { [REFUSALS.banned_for.id]: ["Gesperrt: ", ["reason"]] });
  const args = { reason: "{spam}" };
  expect(refusalText({ code: "kicked", message: "", key: "banned_for", args })).toBe(
    "Gesperrt: {spam}",
  );
});

test("a ban's end is a date in the language that is shown, and stays in UTC", () => {
  activate("de", { [REFUSALS.banned_until.id]: ["Bis ", ["time"], " UTC"] });
  const args = { time: "2099-03-31 23:30" };
  expect(refusalText({ code: "kicked", message: "", key: "banned_until", args })).toBe(
    "Bis 31. März 2099, 23:30 UTC",
  );
});

test.each([null, "from_a_newer_server", "constructor"])("the key %s goes by its code", (key) => {
  const busy = { code: "busy", message: "a job died", key } as const;
  expect(refusalText(busy)).toBe("A job died.");
  activate("de", {});
  expect(refusalText(busy)).toBe("The server is busy. Try again soon.");
  expect(refusalText({ code: "bad_table", message: "it is cut short", key })).toBe(
    "That table cannot be used. It is cut short.",
  );
});

test("only a shipped table's own title is translated", () => {
  activate("de", {
    [TABLE_TEXTS.Desk.id]: ["Schreibtisch"],
    [UPLOAD_TEXTS.Untitled.id]: ["Ohne Titel"],
  });
  expect(tableTitle({ name: "desk", title: "Desk" })).toBe("Schreibtisch");
  expect(tableTitle({ name: "desk", title: "Our desk" })).toBe("Our desk");
  expect(tableTitle({ name: "upload-1", title: "Desk" })).toBe("Desk");
});

test("a generated table shows no English in another language", () => {
  const blurb = "Weave between the dice. The road crosses itself.";
  const table = { name: "surprise-7", title: "Dice Knot", blurb };
  expect([tableTitle(table), tableBlurb(table)]).toEqual(["Dice Knot", blurb]);
  activate("de", {
    [GENERATED_BLURBS["Weave between the dice."].id]: ["Eins."],
    [GENERATED_BLURBS["The road crosses itself."].id]: ["Zwei."],
  });
  expect([tableTitle(table), tableBlurb(table)]).toEqual(["Surprise table 7", "Eins. Zwei."]);
});

test("a mode's tab follows a change of language", () => {
  activate("de", { [MODE_TEXTS.Race.id]: ["Rennen"] });
  expect(MODE_TABS[0]?.title).toBe("Rennen");
});

test("numbered stand-ins keep their numbers, and other names pass through", () => {
  expect(["Driver 12", "Ada", "constructor"].map(personName)).toEqual([
    "Driver 12",
    "Ada",
    "constructor",
  ]);
  expect(roundTitle({ title: "Round 2" })).toBe("Round 2");
});

test("the title that the server gives to an upload with none is translated", () => {
  activate("de", { [UPLOAD_TEXTS.Untitled.id]: ["Ohne Titel"] });
  expect(tableTitle({ name: "upload-1", title: "Untitled" })).toBe("Ohne Titel");
});
