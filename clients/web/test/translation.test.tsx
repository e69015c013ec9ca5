import { msg, t } from "@lingui/core/macro";
import { compileMessage } from "@lingui/message-utils/compileMessage";
import { Plural, Trans } from "@lingui/react/macro";
import { computed } from "@preact/signals";
import { afterEach, expect, test, vi } from "vitest";
import { activate, locale, translate } from "../src/i18n/i18n";
import { bestLanguage, browserTags } from "../src/i18n/languages";
import { pseudoMessages, pseudoText } from "../src/i18n/pseudoLanguage";
import { clockTime, listOf, signedSeconds } from "../src/ui/format";

afterEach(() => {
  vi.unstubAllGlobals();
  activate("en", {});
});

function markup(node) {
  if (Array.isArray(node)) return node.map(markup).join("");
  if (typeof node !== "object") return String(node ?? "");
  if (typeof node.type === "function") return markup(node.type(node.props));
  return `[${node.type} ${markup(node.props.children)}]`;
}

test("the first language that the browser wants and the page speaks is chosen", () => {
  const wishes = [["de-AT"], ["nl", "fr-CA", "de"], ["pt-PT"], ["zh-CN"], ["UK"], ["nl"], [""]];
  expect(wishes.map(bestLanguage)).toEqual([
    "de",
    "fr",
    "pt-BR",
    "zh-Hans",
    "uk",
    undefined,
    undefined,
  ]);
});

test.each([
  [{ languages: ["de-CH", "de"] }, "de-CH"],
  [{ languages: ["es-419"] }, "es-419"],
  [{ languages: ["fr-FR@euro"] }, "fr-FR"],
  [{ languages: ["en-US@posix"] }, "en-US"],
  [{ languages: ["C", "it-"] }, "it"],
  [{ languages: [], language: "pl-PL" }, "pl-PL"],
])("a browser that says %j has the locale %s", (navigator, expected) => {
  vi.stubGlobal("navigator", navigator);
  activate("ko", {});
  expect(locale.value).toBe("ko-u-nu-latn");
  activate(bestLanguage(browserTags()), {});
  expect(locale.value).toBe(`${expected}-u-nu-latn`);
});

test("whatever shows a text follows a change of language", () => {
  const shown = computed(() => t`Ready`);
  expect(shown.value).toBe("Ready");
  activate("de", { [msg`Ready`.id]: ["Bereit"] });
  expect(shown.value).toBe("Bereit");
});

test.each(["<0>x</0>", "<name/>", "{name}", "\\u0041", "$&", "#"])(
  "the name %s stays text",
  (name) => {
    expect(t`${name} wins`).toBe(`${name} wins`);
    expect(
      markup(
        <Trans>
          {name} <b>wins</b>
        </Trans>,
      ),
    ).toBe(`${name} [b wins]`);
  },
);

test("a sentence holds elements, and counts", () => {
  const [name, count] = [<bdi key="name">Ada</bdi>, 2];
  const sentence = (
    <Trans>
      <em>
        {name} <b>wins</b>
      </em>{" "}
      back <Plural value={count} one="# place" other="# places" />
    </Trans>
  );
  expect(markup(sentence)).toBe("[em [bdi Ada] [b wins]] back 2 places");
});

test("a name is kept apart wherever either it or the sentence runs right to left", () => {
  const wins = (name) => t`${name} wins`;
  expect(wins("علي")).toBe("\u2068علي\u2069 wins");
  activate("ar", {});
  expect(wins("Ada")).toBe("\u2068Ada\u2069 wins");
});

test("a translation that has only values runs right to left inside another", () => {
  activate("ar", {});
  const [table, route] = ["الحمّام", "المعكوس"];
  const title = t`${table}: ${route}`;
  expect(t`On to ${title}`).toBe(`On to \u2067${title}\u2069`);
});

test("a descriptor is given its values later", () => {
  expect(translate(msg({ message: "Heat {number}" }), { number: 3 })).toBe("Heat 3");
});

test("numbers and lists are in the language that is shown, with Latin digits", () => {
  activate("de", {});
  expect([clockTime(63.456), signedSeconds(-1.1), listOf(["A", "B", "C"])]).toEqual([
    "1:03,456",
    "−1,10",
    "A, B und C",
  ]);
  activate("ar", {});
  expect(clockTime(63.456)).toBe("1:03.456");
});

test("the pseudo-language is 40% longer, has no plain letter, and keeps tags and counts", () => {
  for (const text of ["Go", "Create a room", "The host has freed your seat"]) {
    expect(pseudoText(text).length).toBe(Math.ceil(text.length * 1.4));
    expect(pseudoText(text)).not.toMatch(/[a-z]/i);
  }
  const english = { laps: compileMessage("<0>{laps, plural, one {# lap} other {# laps}}</0>") };
  activate("en-XA", pseudoMessages(english));
  expect(translate({ id: "laps" }, { laps: 2 })).toBe("<0>2 ľáþšþš</0>");
});
