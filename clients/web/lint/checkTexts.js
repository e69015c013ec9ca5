// Fails if the page's source has words for a player that are outside the catalogue, or a message
// that could not be translated well. A string that only looks like words is excused by a comment
// "not translated: <why>" on the line above it.

import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseSync, traverse } from "@babel/core";

/** The console and the editor stay in English, and the rest here hold no words for a player. */
const UNCHECKED =
  /^(admin\/|editor\/|i18n\/(languages|pseudoLanguage)\.ts|net\/protocol\.ts|serverText\/shippedTexts|leaguePlayer)/;
const MACROS = new Set(["t", "msg", "plural", "selectOrdinal"]);
const MACRO_ELEMENTS = new Set(["Trans", "Plural", "SelectOrdinal"]);
const TEXT_ATTRIBUTE =
  /^(aria-(label|description|roledescription|valuetext)|alt|label|placeholder|title)$/;
const CODE_ATTRIBUTE = /^(class|className|style|key|d|id|href|rel|accept|transform|viewBox)$/;
/** What paints or shows a text, with the place of that among its arguments. */
const TEXT_ARGUMENT = { drawText: 1, fillText: 0, strokeText: 0, alert: 0, confirm: 0, prompt: 0 };
const KEY_NAME = /^(Enter|Escape|Space|Tab|Backspace|Delete|Home|End|Shift|Control|Alt|Meta)$/;
/** A capitalised word at the start, or two words in a row, or a word beside a `${}` or spaces. */
const LOOKS_LIKE_WORDS =
  /^\W*[A-Z][a-z]+\b(?!-[A-Z])|\b[a-z']{2,},? [a-z]{2,}\b|\0 [a-z]{2,}\b(?!-)|^[a-z]{2,} \0|^ [a-z]{2,} $/;
const ENGLISH_ONLY_CALL = /^(toFixed|toLocaleString|toLocaleDateString|toLocaleTimeString)$/;

const macroName = ({ node }) => (node.tag ?? node.callee)?.name;
const isMacro = (path) => MACROS.has(macroName(path));
const isTrans = ({ node }) => MACRO_ELEMENTS.has(node.openingElement?.name.name);

/** The nearest node that does more with a value than choose it or pass it on. */
function userOf(path) {
  const passesOn = ({ parentPath: parent, key }) =>
    (parent.isConditionalExpression() && key !== "test") ||
    (parent.isLogicalExpression() && (key === "right" || parent.node.operator !== "&&")) ||
    parent.isJSXExpressionContainer() ||
    parent.isTemplateLiteral();
  return passesOn(path) ? userOf(path.parentPath) : path.parentPath;
}

function isShownBy({ node: { callee, arguments: given } }, path) {
  const shown = given?.[TEXT_ARGUMENT[callee.name ?? callee.property?.name]];
  return Boolean(shown && path.find(({ node }) => node === shown));
}

function isOutsideCatalogue(path, text) {
  const user = userOf(path);
  const owner = user.isObjectProperty() ? user.parentPath.parentPath : user;
  if (isMacro(owner) && !path.parentPath.isConditionalExpression()) return false;
  if (user.isJSXAttribute() && isTrans(user.parentPath.parentPath)) return false;
  if (user.isJSXElement() || user.isJSXFragment()) return /\p{L}/u.test(text);
  if (user.isJSXAttribute() && TEXT_ATTRIBUTE.test(user.node.name.name)) return /\p{L}/u.test(text);
  if (isShownBy(user, path)) return /\p{L}{2}/u.test(text);
  const isCode =
    KEY_NAME.test(text) ||
    (user.isJSXAttribute() && CODE_ATTRIBUTE.test(user.node.name.name)) ||
    user.isImportDeclaration() ||
    user.isTSLiteralType() ||
    (user.isNewExpression() && /Error$/.test(user.node.callee.name)) ||
    user.node.callee?.object?.name === "console";
  return !isCode && LOOKS_LIKE_WORDS.test(text);
}

export function textProblems(source, filename = "source.tsx") {
  const plugins = filename.endsWith("x") ? ["typescript", "jsx"] : ["typescript"];
  const tree = parseSync(source, { filename, configFile: false, parserOpts: { plugins } });
  const excused = tree.comments
    .filter(({ value }) => /not translated: \w/.test(value))
    .map(({ loc }) => loc.end.line + 1);
  const problems = [];
  const report = (path, problem) => {
    if (!path.find(({ node }) => excused.includes(node.loc.start.line)))
      problems.push(`${path.node.loc.start.line}: ${problem}`);
  };
  const outside = (path, text) =>
    report(
      path,
      `"${text.trim().replace(/\s+/g, " ").replaceAll("\0", "…")}" is outside the catalogue`,
    );
  const checkLiteral = (path, text) => isOutsideCatalogue(path, text) && outside(path, text);
  traverse(tree, {
    JSXText(path) {
      const translated = path.findParent((each) => !each.isJSXElement() || isTrans(each));
      if (/\p{L}/u.test(path.node.value) && !isTrans(translated)) outside(path, path.node.value);
    },
    StringLiteral: (path) => checkLiteral(path, path.node.value),
    TemplateLiteral: (path) =>
      checkLiteral(path, path.node.quasis.map(({ value }) => value.cooked).join("\0")),
    "CallExpression|TaggedTemplateExpression"(path) {
      const name = macroName(path);
      const runsAtImport = !path.getFunctionParent() && !path.findParent(isMacro);
      if (isMacro(path) && name !== "msg" && runsAtImport)
        report(path, `${name} runs before a language is chosen; use msg, or a function`);
      if (name === "select") report(path, "select cannot see its value; write a message for each");
      const method = path.node.callee?.property?.name ?? "";
      if (ENGLISH_ONLY_CALL.test(method) && /^ui\//.test(filename))
        report(path, `${method} ignores the language that is shown; use ui/format.ts`);
    },
  });
  return problems;
}

function main() {
  const folder = fileURLToPath(new URL("../src/", import.meta.url));
  for (const entry of readdirSync(folder, { recursive: true })) {
    const name = entry.replaceAll("\\", "/");
    if (!/(?<!\.d)\.tsx?$/.test(name) || UNCHECKED.test(name)) continue;
    for (const problem of textProblems(readFileSync(folder + name, "utf8"), name)) {
      console.error(`src/${name}:${problem}`);
      process.exitCode = 1;
    }
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) main();
