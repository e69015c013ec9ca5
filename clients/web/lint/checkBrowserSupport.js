// Fails if the page's source uses a DOM call or CSS that a supported browser lacks. JavaScript's own
// built-ins are held back by `lib` in tsconfig.json, and its syntax by `target` in vite.config.ts.

import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import postcss from "postcss";
import { builtIns, data, lackingBrowser } from "./newerFeatures.js";

/** Where these are missing, the page only looks plainer, or has a stand-in. */
const HARMLESS = new Set([
  "accent-color",
  "appearance",
  "cursor",
  "user-select",
  "-webkit-tap-highlight-color",
  "outline",
  ":hover",
  ":focus-visible",
  "::backdrop",
  "showModal",
  "CompressionStream",
]);
/** A call on a drawing context is checked even if another class has an older one of that name. */
const DRAWING_CLASSES = ["CanvasRenderingContext2D", "Path2D"];

/** Patterns for each class, static member and method that is too new. */
function scriptRules() {
  const all = [...builtIns()].map((each) => ({ ...each, lacking: lackingBrowser(each.feature) }));
  const oldNames = new Set(all.filter(({ lacking }) => !lacking).map(({ name }) => name));
  const rules = all.flatMap(({ owner, name, isStatic, lacking }) => {
    if (!lacking || HARMLESS.has(name || owner)) return [];
    if (!name) return [[`new ${owner}(`, lacking]];
    if (isStatic) return [[`${owner}.${name}(`, lacking]];
    if (owner === "Navigator") return [[`navigator.${name}.`, lacking]];
    const ownerIsOld = !lackingBrowser(data.api[owner] ?? data.javascript.builtins[owner]);
    const unmistakable = (DRAWING_CLASSES.includes(owner) && !(name in [])) || !oldNames.has(name);
    return ownerIsOld && unmistakable ? [[`.${name}(`, lacking]] : [];
  });
  return new Map(rules);
}

const SCRIPT_RULES = scriptRules();

/** A call written with `?.` is taken to have a fallback. */
export function scriptProblems(source, ownNames = source) {
  const isOwn = (use) => {
    const name = /(\w+)[(.]$/.exec(use)[1];
    return new RegExp(`(class|function|private) ${name}\\b|^ {2}${name}\\(.*\\{$`, "m").test(
      ownNames,
    );
  };
  return [...SCRIPT_RULES]
    .filter(([use]) => source.includes(use) && !isOwn(use))
    .map(([use, lacking]) => `${use} is not in ${lacking}`);
}

export function styleProblems(css) {
  const problems = new Set();
  const check = (label, feature) => {
    const lacking = !HARMLESS.has(label) && lackingBrowser(feature);
    if (lacking) problems.add(`${label} is not in ${lacking}`);
  };
  const root = postcss.parse(css);
  root.walkAtRules((rule) => {
    check(`@${rule.name}`, data.css["at-rules"][rule.name]);
    if (rule.name === "supports") rule.remove();
    if (rule.name === "media" && /[<>]/.test(rule.params))
      check("a range in @media", data.css["at-rules"].media.range_syntax);
  });
  root.walkRules(({ selector, parent }) => {
    if (parent.type === "rule") check("nesting", data.css.selectors.nesting);
    if (/:not\([^)]*,/.test(selector)) check(":not(a, b)", data.css.selectors.not.selector_list);
    for (const [pseudo, name] of selector.matchAll(/::?([a-z][a-z-]*)/g))
      check(pseudo, data.css.selectors[name]);
  });
  root.walkDecls(({ prop, value }) => {
    const property = data.css.properties[prop];
    check(prop, property);
    if (HARMLESS.has(prop)) return;
    for (const [, word, call] of value.matchAll(/(?<![\w#-])([a-z][a-z-]*)(\()?/g)) {
      const { types } = data.css;
      const feature = call ? (types[word] ?? types.color[word]) : property?.[word];
      check(`${prop}: ${word}`, feature);
    }
    if (/\d[dsl]v[hw]\b/.test(value))
      check(value, data.css.types.length.viewport_percentage_units_dynamic);
  });
  return [...problems];
}

function main() {
  const folder = fileURLToPath(new URL("../src/", import.meta.url));
  const files = readdirSync(folder, { recursive: true }).filter((name) =>
    /\.(tsx?|css)$/.test(name),
  );
  const texts = files.map((name) => readFileSync(folder + name, "utf8"));
  const everything = texts.join("\n");
  for (const [n, name] of files.entries()) {
    const problems = name.endsWith(".css")
      ? styleProblems(texts[n])
      : scriptProblems(texts[n], everything);
    for (const problem of problems) console.error(`src/${name}: ${problem}`);
    if (problems.length) process.exitCode = 1;
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) main();
