// Every style sheet, in the order of the cascade.

import "@fontsource-variable/fredoka/wght.css";
import "./base.css";
import "./widgets.css";
import "./badges.css";
import "./home.css";
import "./lobby.css";
import "./drivers.css";
import "./options.css";
import "./room.css";
import "./panes.css";
import "./race.css";
import "./standings.css";
import "./broadcast.css";
import "./results.css";
import "./replay.css";
import "./reel.css";
import "./takeover.css";
import "./records.css";
import "./editor.css";
import "./bracket.css";
import "./tournament.css";
import "./champion.css";
import "./console.css";
import "./touch.css";
import "./controller.css";
import "./hints.css";
