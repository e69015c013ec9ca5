import "@fontsource-variable/fredoka/wght.css";
import "./ui/styles/base.css";
import "./ui/styles/widgets.css";
import "./ui/styles/badges.css";
import "./ui/styles/home.css";
import "./ui/styles/lobby.css";
import "./ui/styles/drivers.css";
import "./ui/styles/options.css";
import "./ui/styles/room.css";
import "./ui/styles/panes.css";
import "./ui/styles/race.css";
import "./ui/styles/standings.css";
import "./ui/styles/broadcast.css";
import "./ui/styles/results.css";
import "./ui/styles/replay.css";
import "./ui/styles/reel.css";
import "./ui/styles/takeover.css";
import "./ui/styles/records.css";
import "./ui/styles/editor.css";
import "./ui/styles/bracket.css";
import "./ui/styles/tournament.css";
import "./ui/styles/champion.css";
import "./ui/styles/console.css";
import "./ui/styles/touch.css";
import "./ui/styles/controller.css";
import "./ui/styles/hints.css";
import { render } from "preact";
import { watchKeyboard } from "./input/keyboard";
import { App } from "./ui/App";
import { ignoreStrayClicks } from "./ui/doubleClicks";

const app = document.getElementById("app"); // browser-check.js removes it if the browser is too old
if (app) {
  watchKeyboard();
  ignoreStrayClicks();
  render(<App />, app);
}
