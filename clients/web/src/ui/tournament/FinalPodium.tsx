import { useEffect, useState } from "preact/hooks";
import type { Heat, HeatDriver } from "../../net/protocol";
import { address } from "../pageAddress";
import { Podium } from "../race/results/Podium";
import { isCheapToFetch } from "../race/results/reelCost";
import { FetchedReel } from "../replay/Reel";

const PODIUM_MS = 10_000;
const REELS_ON_A_WATCH_LINK = 3;
/** For a race with no finish times, such as a duel. */
const USUAL_SECONDS = 120;

/** A result that an earlier release stored says nothing of the cars. */
export function carOf(driver?: HeatDriver): { art: string; color: string } {
  return { art: driver?.art ?? "", color: driver?.color ?? "#bfc5ee" };
}

/** The final's first three, who take turns with its highlights. `audience` may all ask at once. */
export function FinalPodium({ final, audience }: { final: Heat; audience: number }) {
  const placed = final.drivers.filter(({ place }) => place !== null);
  const seconds = Math.max(...placed.map(({ finish_time }) => finish_time ?? 0)) || USUAL_SECONDS;
  const [reelsLeft, setReelsLeft] = useState(() => reelsUnasked(placed.length * seconds, audience));
  const [playing, setPlaying] = useState(false);
  useEffect(() => {
    const isDue = reelsLeft > 0 && !playing;
    const timer = isDue ? setTimeout(() => setPlaying(true), PODIUM_MS) : undefined;
    return () => clearTimeout(timer);
  }, [reelsLeft, playing]);
  const endReel = () => {
    setPlaying(false);
    setReelsLeft(reelsLeft - 1);
  };
  return (
    <section class="final-podium" aria-label="The final">
      <Podium
        standings={placed.map((each) => ({
          ...carOf(each),
          name: each.name,
          person: null,
          team: null,
        }))}
      />
      {final.replay && !address.value.watching && (
        <button type="button" onClick={() => setPlaying(true)}>
          Highlights of the final
        </button>
      )}
      {final.replay && playing && <FetchedReel replay={final.replay} onEnd={endReel} />}
    </section>
  );
}

function reelsUnasked(carSeconds: number, spectators: number): number {
  const isShared = Boolean(address.peek().watching);
  if (!isCheapToFetch({ carSeconds, spectators, isShared })) return 0;
  if (isShared) return REELS_ON_A_WATCH_LINK;
  return matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 1;
}
