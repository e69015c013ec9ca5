import "./ui/styles/all";
import { render } from "preact";
import { navigateMenus } from "./access/menuNavigation";
import { followTextSize } from "./access/TextSizePicker";
import { watchKeyboard } from "./input/keyboard";
import { App } from "./ui/App";
import { ignoreStrayClicks } from "./ui/doubleClicks";
import { followLanguage } from "./ui/followLanguage";

const app = document.getElementById("app"); // browser-check.js removes it if the browser is too old
if (app) {
  watchKeyboard();
  navigateMenus();
  followTextSize();
  ignoreStrayClicks();
  followLanguage().then(() => render(<App />, app));
}
