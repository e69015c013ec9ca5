// Plays one of a league's races with no server: `watch.html?race=N&car=ROW`, beside `races/N.js`.

import "./ui/styles/all";
import { render } from "preact";
import { navigateMenus } from "./access/menuNavigation";
import { activate } from "./i18n/i18n";
import { watchKeyboard } from "./input/keyboard";
import { messages } from "./locales/en.po";
import type { Screening } from "./net/protocol";
import { ReplayViewer } from "./ui/replay/ReplayViewer";
import { useRequest } from "./ui/useQueries";

declare global {
  interface Window {
    /** Set by a race's script. */
    screening?: Screening;
  }
}

async function loadScreening(race: number): Promise<Screening> {
  await new Promise((onload, onerror) => {
    const src = `races/${race}.js`;
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
  if (!window.screening) throw new Error("the script is cut short");
  return window.screening;
}

function LeagueReplay() {
  const query = new URLSearchParams(location.search);
  const race = Number(query.get("race"));
  const row = query.has("car") ? Number(query.get("car")) || 0 : undefined;
  const { value, error } = useRequest(["league race", race], () => loadScreening(race));
  const toResults = () => location.assign(`index.html#race-${race}`);
  if (value) return <ReplayViewer screening={value} row={row} onHome={toResults} />;
  return (
    <main class="screen home one-card">
      <div class="card">
        <p role={error ? "alert" : "status"}>
          {error
            ? "This race is missing. Keep the league's whole folder together."
            : "Opening the replay…"}
        </p>
        <button type="button" onClick={toResults}>
          Back to the results
        </button>
      </div>
    </main>
  );
}

const app = document.getElementById("app");
if (app) {
  activate("en", messages); // as the league's own page is
  watchKeyboard();
  navigateMenus();
  render(<LeagueReplay />, app);
}
