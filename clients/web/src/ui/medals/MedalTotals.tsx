import type { RouteMedal } from "../../net/protocol";
import { MEDALS, Medal } from "../widgets/Medal";
import "./medals.css";

/** How many routes have each medal as their best. */
export function MedalTotals({ routes }: { routes: RouteMedal[] }) {
  return (
    <span class="medal-totals">
      {MEDALS.map((medal) => (
        <span key={medal}>
          <Medal medal={medal} /> {routes.filter((route) => route.medal === medal).length}
        </span>
      ))}
    </span>
  );
}
