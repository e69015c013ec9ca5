import { Home } from "./Home";
import { place, replayAsked } from "./place";
import { Viewer } from "./replay/Viewer";
import { Visit } from "./Visit";

export function App() {
  const { code, watching = false } = place.value;
  const screen = replayAsked();
  if (screen) return <Viewer {...screen} />;
  return code ? <Visit key={`${code}${watching}`} code={code} watching={watching} /> : <Home />;
}
