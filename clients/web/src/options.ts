// What a person can set for themselves.

import { preference } from "./stored";

export const autoThrottle = preference("auto-throttle", false);
export const leadOn = preference("lead", true);
export const guideOn = preference("guide", false);
export const chaseOn = preference("chase", false);
