// What some supported browser lacks, by MDN's compatibility data.

import { createRequire } from "node:module";

export const OLDEST = { chrome: 87, safari: 15, safari_ios: 15, firefox: 115 };

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** The first supported browser that lacks the feature, or undefined if all have it. */
export function lackingBrowser(feature, browsers = Object.keys(OLDEST)) {
  const support = feature?.__compat?.support;
  const works = (browser) =>
    [support[browser] ?? []].flat().some((entry) => {
      const added = Number.parseFloat(String(entry.version_added).replace("≤", ""));
      const removed = Number.parseFloat(entry.version_removed ?? "Infinity");
      const plain = !(entry.prefix || entry.alternative_name || entry.flags);
      return plain && added <= OLDEST[browser] && removed > OLDEST[browser];
    });
  const browser = support && browsers.find((each) => !works(each));
  return browser && `${browser} ${OLDEST[browser]}`;
}

/** Every class and member of JavaScript and the DOM. A class itself has no `name`. */
export function* builtIns() {
  for (const [owner, members] of Object.entries({ ...data.api, ...data.javascript.builtins })) {
    yield { owner, feature: members };
    for (const [key, feature] of Object.entries(members)) {
      const name = key.replace(/_static$/, "");
      if (key !== owner && /^[a-zA-Z\d]+$/.test(name))
        yield { owner, name, isStatic: key !== name, feature };
    }
  }
}
