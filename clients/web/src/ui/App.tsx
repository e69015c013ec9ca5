import { AdoptIdentity } from "./home/AdoptIdentity";
import { Home } from "./home/Home";
import { SharedTable } from "./home/SharedTable";
import { loadedWhenWanted } from "./loadedWhenWanted";
import { address, readReplayAddress } from "./pageAddress";
import { JoinRoom } from "./room/JoinRoom";

// A phone that follows an invite needs none of these.
const CupPage = loadedWhenWanted(async () => (await import("./cups/CupPage")).CupPage);
const DailyPage = loadedWhenWanted(async () => (await import("./daily/DailyPage")).DailyPage);
const ChallengePage = loadedWhenWanted(
  async () => (await import("./drive/ChallengePage")).ChallengePage,
);
const DrivePage = loadedWhenWanted(async () => (await import("./drive/DrivePage")).DrivePage);
const ReplayFilePage = loadedWhenWanted(
  async () => (await import("./home/ReplayFilePage")).ReplayFilePage,
);
const Lesson = loadedWhenWanted(async () => (await import("./lesson/Lesson")).Lesson);
const MedalsPage = loadedWhenWanted(async () => (await import("./medals/MedalsPage")).MedalsPage);
const RecordsPage = loadedWhenWanted(
  async () => (await import("./records/RecordsPage")).RecordsPage,
);
const ReplayViewer = loadedWhenWanted(
  async () => (await import("./replay/ReplayViewer")).ReplayViewer,
);
const TournamentPage = loadedWhenWanted(
  async () => (await import("./tournament/TournamentPage")).TournamentPage,
);
const ApiPage = loadedWhenWanted(async () => (await import("../admin/ApiPage")).ApiPage);
const Console = loadedWhenWanted(async () => (await import("../admin/Console")).Console);
const Editor = loadedWhenWanted(async () => (await import("../editor/Editor")).Editor);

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
