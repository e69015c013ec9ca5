import { Editor } from "../editor/Editor";
import { Home } from "./Home";
import { place, replayAsked } from "./place";
import { Viewer } from "./replay/Viewer";
import { SharedTable } from "./SharedTable";
import { Visit } from "./Visit";

export function App() {
  const { code, watching = false } = place.value;
  const screen = replayAsked();
  if (screen) return <Viewer {...screen} />;
  const query = new URLSearchParams(location.search);
  const [edit, table] = [query.get("edit"), query.get("table")];
  if (edit !== null) return <Editor copy={edit} />;
  if (table) return <SharedTable name={table} />;
  return code ? <Visit key={`${code}${watching}`} code={code} watching={watching} /> : <Home />;
}
