import "@fontsource-variable/fredoka/wght.css";
import "./ui/styles/base.css";
import "./ui/styles/controls.css";
import "./ui/styles/home.css";
import "./ui/styles/lobby.css";
import "./ui/styles/hud.css";
import "./ui/styles/results.css";
import { render } from "preact";
import { App } from "./ui/App";

render(<App />, document.getElementById("app") as HTMLElement);
