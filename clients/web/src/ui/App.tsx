import { CupPage } from "./cups/CupPage";
import { DailyPage } from "./daily/DailyPage";
import { ChallengePage } from "./drive/ChallengePage";
import { DrivePage } from "./drive/DrivePage";
import { AdoptIdentity } from "./home/AdoptIdentity";
import { Home } from "./home/Home";
import { ReplayFilePage } from "./home/ReplayFilePage";
import { SharedTable } from "./home/SharedTable";
import { Lesson } from "./lesson/Lesson";
import { loadedWhenWanted } from "./loadedWhenWanted";
import { MedalsPage } from "./medals/MedalsPage";
import { address, readReplayAddress } from "./pageAddress";
import { RecordsPage } from "./records/RecordsPage";
import { ReplayViewer } from "./replay/ReplayViewer";
import { JoinRoom } from "./room/JoinRoom";
import { TournamentPage } from "./tournament/TournamentPage";

const ApiPage = loadedWhenWanted("API", async () => (await import("../admin/ApiPage")).ApiPage);
const Console = loadedWhenWanted("console", async () => (await import("../admin/Console")).Console);
const Editor = loadedWhenWanted("editor", async () => (await import("../editor/Editor")).Editor);

/** Chooses the screen from the page's address. */
export function App() {
  const { code, watching = false } = address.value;
  const replay = readReplayAddress();
  if (replay) return <ReplayViewer {...replay} />;
  const query = new URLSearchParams(location.search);
  const [edit, table, tournament] = ["edit", "table", "tournament"].map((key) => query.get(key));
  if (typeof edit === "string") return <Editor copyOf={edit} />;
  if (query.has("lesson")) return <Lesson />;
  if (query.has("daily")) return <DailyPage />;
  const challenge = query.get("challenge");
  if (challenge) return <ChallengePage key={challenge} id={challenge} />;
  if (query.get("drive")) return <DrivePage />;
  if (query.has("medals")) return <MedalsPage />;
  if (query.has("records")) return <RecordsPage />;
  const cup = query.get("cup");
  if (cup) return <CupPage key={cup} name={cup} />;
  if (query.has("admin")) return <Console />;
  if (query.has("docs")) return <ApiPage />;
  if (query.has("file")) return <ReplayFilePage />;
  if (query.has("me")) return <AdoptIdentity />;
  if (tournament) return <TournamentPage id={tournament.toUpperCase()} />;
  if (table) return <SharedTable name={table} />;
  return code ? <JoinRoom key={`${code}${watching}`} code={code} watching={watching} /> : <Home />;
}
