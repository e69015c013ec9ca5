import type { RacerInfo } from "../../../net/protocol";
import { personName } from "../../../serverText/names";
import { CarBadge } from "../../widgets/CarBadge";
import { CarPicture } from "../../widgets/CarPicture";
import { TeamBadge } from "../../widgets/TeamBadge";

/** The first three cars on their steps. */
export function Podium({ standings }: { standings: Omit<RacerInfo, "car" | "seat">[] }) {
  return (
    <div class="podium" aria-hidden="true">
      {standings.slice(0, 3).map(({ name, art, color, team }, n) => (
        <div key={name + color} class={`podium-step podium-step-${n + 1}`}>
          <CarPicture art={art} color={color} />
          <p>
            <CarBadge color={color} /> <TeamBadge team={team} />
          </p>
          <bdi>{personName(name)}</bdi>
          <b>{n + 1}</b>
        </div>
      ))}
    </div>
  );
}
