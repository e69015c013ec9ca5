import type { Result } from "../../net/protocol";
import { CarPicture } from "../CarPicture";

export function Podium({ standings }: { standings: Result[] }) {
  return (
    <div class="podium" aria-hidden="true">
      {standings.slice(0, 3).map(({ place, name, art, color }) => (
        <div key={place} class={`step step-${place}`}>
          <CarPicture art={art} color={color} />
          <bdi>{name}</bdi>
          <b>{place}</b>
        </div>
      ))}
    </div>
  );
}
