// Outside a build, each text carries its English with it, and so needs no catalogue.

import { activate } from "../src/i18n/i18n";

activate("en", {});
