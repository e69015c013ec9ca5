// Prints, as JSON, the class and member of each built-in that the oldest Chromium or Safari lacks.
// A browser test deletes them all before it loads the page.

import { builtIns, lackingBrowser } from "./newerFeatures.js";

const newer = [...builtIns()].filter(({ feature }) =>
  lackingBrowser(feature, ["chrome", "safari"]),
);
console.log(JSON.stringify(newer.map(({ owner, name, isStatic }) => ({ owner, name, isStatic }))));
