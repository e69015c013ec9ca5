import { ordinal } from "../format";

/** Over the results of a race against bots. */
export function placeBanner(place: number): string {
  return place === 1 ? "You win!" : `You came ${ordinal(place)}`;
}
