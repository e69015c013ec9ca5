import { Home } from "./Home";
import { place } from "./place";
import { Visit } from "./Visit";

export function App() {
  const { code, watching = false } = place.value;
  return code ? <Visit key={`${code}${watching}`} code={code} watching={watching} /> : <Home />;
}
