// The settings that a person chooses for themselves. The keys are in people's browsers, so they
// keep their spelling.

import { storedSignal } from "./browserStorage";

export const autoThrottle = storedSignal("auto-throttle", false);
export const leadEnabled = storedSignal("lead", true);
export const guideEnabled = storedSignal("guide", false);
export const chaseCameraEnabled = storedSignal("chase", false);
export const reactionsShown = storedSignal("reactions", true);
export const linkDetailsShown = storedSignal("link-details", false);
export const rumbleEnabled = storedSignal("rumble", true);
/** Each from 0 to 1. */
export const musicVolume = storedSignal("music", 0.5);
export const soundVolume = storedSignal("sound", 1);
/** The on-screen controls: buttons for two thumbs, or a stick for the left or the right one. */
export const touchLayout = storedSignal<"buttons" | "left" | "right">("touch-layout", "buttons");
/** What this browser's own driver last said to steering help. After "off" it is not offered. */
export const helpChoice = storedSignal<"unasked" | "on" | "off">("steering-help", "unasked");
/** How many times its usual size the text is. */
export const textScale = storedSignal("text-scale", 1);
export const hasRaced = storedSignal("has-raced", false);
export const muted = storedSignal("muted", false);
