import { goTo } from "../pageAddress";

/** Returns to the screen before this one, or to the start if a link led straight here. */
export function goBack(): void {
  if (history.state?.followsScreen) history.back();
  else goTo({}, true);
}
