// Fails if a message in the source is missing from a language, or a translation has other
// placeholders or tags than its English, or lacks a plural form that its language has.

import { fileURLToPath } from "node:url";
import { getCatalogs } from "@lingui/cli/api";
import { getConfig } from "@lingui/conf";
import { compileMessageOrThrow } from "@lingui/message-utils/compileMessage";

const CHOICE_TYPES = { plural: "cardinal", selectordinal: "ordinal" };
const SMALL_COUNTS = [...Array(200).keys()];

/** Each way in which a message can read, as its placeholders and tags. */
function readings(tokens) {
  return tokens.reduce(
    (before, token) =>
      before.flatMap((start) => readingsOf(token).map((end) => [...start, ...end])),
    [[]],
  );
}

function readingsOf(token) {
  if (typeof token === "string") return [token.match(/<\/?\d+\/?>/g) ?? []];
  const [name, kind, forms] = token;
  if (!(kind in CHOICE_TYPES)) return [[`{${name}}`]];
  return formsOf(forms).flatMap(([, form]) => readings(form).map((rest) => [`{${name}}`, ...rest]));
}

function formsOf(forms) {
  return Object.entries(forms).filter(([, form]) => Array.isArray(form));
}

/** Every plural or ordinal in a message, at any depth. */
function choices(tokens) {
  return tokens
    .filter((token) => typeof token !== "string" && token[1] in CHOICE_TYPES)
    .flatMap((choice) => [choice, ...formsOf(choice[2]).flatMap(([, form]) => choices(form))]);
}

function missingForms([name, kind, forms], locale) {
  const rules = new Intl.PluralRules(locale, { type: CHOICE_TYPES[kind] });
  // A language may write all its ordinals alike in digits, as Italian does with "8º".
  // The English may leave out "one" where the count is never 1.
  const needsAll = kind === "plural" && locale !== "en";
  const needed = needsAll ? SMALL_COUNTS.filter((count) => !(count in forms)) : [];
  return [...new Set(["other", ...needed.map((count) => rules.select(count))])]
    .filter((form) => !(form in forms))
    .map((form) => `{${name}} lacks the form "${form}"`);
}

const showsCount = (name, form) =>
  form.some((token) => token === "#" || (typeof token !== "string" && token[0] === name));

/** A form may put its count in words only if it has one count. Ukrainian's "one" has 21 too. */
function formsWithoutCount([name, kind, forms], locale) {
  const rules = new Intl.PluralRules(locale, { type: CHOICE_TYPES[kind] });
  const counts = SMALL_COUNTS.filter((count) => count > 0 && !(count in forms));
  const formOf = (count) => (rules.select(count) in forms ? rules.select(count) : "other");
  return formsOf(forms)
    .filter(([form]) => counts.filter((count) => formOf(count) === form).length > 1)
    .filter(([, tokens]) => !showsCount(name, tokens))
    .map(([form]) => `{${name}} lacks # in the form "${form}"`);
}

/** Such as `{name, number}`. The page hands Lingui only a tag in place of a text. */
function formatted(tokens) {
  return tokens.flatMap((token) => {
    if (typeof token === "string" || !token[1]) return [];
    if (!(token[1] in CHOICE_TYPES)) return [`formats {${token[0]}}, which may be text`];
    return formsOf(token[2]).flatMap(([, form]) => formatted(form));
  });
}

export function translationProblems(english, translation, locale) {
  if (!translation) return ["has no translation"];
  let tokens;
  try {
    tokens = compileMessageOrThrow(translation);
  } catch (error) {
    return [`is not an ICU message: ${error.message.split("\n")[0]}`];
  }
  const source = compileMessageOrThrow(english);
  const allowed = new Set(readings(source).flat());
  const needed = [...allowed].filter((part) => readings(source).every((r) => r.includes(part)));
  const counts = choices(source).map(([name]) => name);
  const problems = readings(tokens).flatMap((reading) => [
    ...needed.filter((part) => !reading.includes(part)).map((part) => `lacks ${part}`),
    ...reading.filter((part) => !allowed.has(part)).map((part) => `has an unknown ${part}`),
    ...(tagsArePaired(reading) ? [] : ["has tags that do not pair up"]),
  ]);
  problems.push(...formatted(tokens));
  const shown = choices(source).filter(([name, , { other }]) => showsCount(name, other));
  for (const choice of choices(tokens)) {
    if (shown.some(([name]) => name === choice[0]))
      problems.push(...formsWithoutCount(choice, locale));
    problems.push(...missingForms(choice, locale));
    if (!counts.includes(choice[0])) problems.push(`counts {${choice[0]}}, which may be text`);
  }
  if (/\{\d+[,}]/.test(english)) problems.push("has a placeholder with no name");
  return [...new Set(problems)];
}

function tagsArePaired(reading) {
  const open = [];
  for (const [, closes, number] of reading.join("").matchAll(/<(\/?)(\d+)>/g)) {
    if (!closes) open.push(number);
    else if (open.pop() !== number) return false;
  }
  return open.length === 0;
}

/** `inSource` and `catalogue` are by message id, as Lingui reads them. */
export function catalogueProblems(inSource, catalogue, locale) {
  const unused = Object.entries(catalogue).filter(([id]) => !(id in inSource));
  return [
    ...Object.entries(inSource).flatMap(([id, { message }]) =>
      (id in catalogue
        ? translationProblems(message, catalogue[id].translation, locale)
        : ["is missing; run `make generate`"]
      ).map((problem) => `"${message}" ${problem}`),
    ),
    ...unused.map(([, { message }]) => `"${message}" is no longer used; run \`make generate\``),
  ];
}

async function main(only) {
  const config = getConfig();
  const [catalogues] = await getCatalogs(config);
  const inSource = await catalogues.collect();
  for (const locale of only.length ? only : config.locales) {
    const catalogue = (await catalogues.read(locale)) ?? {};
    for (const problem of catalogueProblems(inSource, catalogue, locale)) {
      console.error(`src/locales/${locale}.po: ${problem}`);
      process.exitCode = 1;
    }
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await main(process.argv.slice(2));
