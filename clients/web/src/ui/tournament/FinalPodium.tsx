import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { type Heat, type HeatDriver, MAX_CARS } from "../../net/protocol";
import { prefersReducedMotion } from "../../reducedMotion";
import { personName } from "../../serverText/names";
import { address } from "../pageAddress";
import { Podium } from "../race/results/Podium";
import { Reel } from "../replay/Reel";
import { isCheapToFetch, type ReelCost } from "../replay/reelCost";
import { useLoadedReplay } from "../replay/useLoadedReplay";

const PODIUM_MS = 10_000;
const REELS_ON_A_WATCH_LINK = 3;
/** For a race with no finish times, such as a duel. */
const USUAL_SECONDS = 120;

/** A plain grey car, where a heat's result does not say how the driver's looked. */
export function carOf(driver?: HeatDriver): { art: string; color: string } {
  return { art: driver?.art ?? "", color: driver?.color ?? "#bfc5ee" };
}

/** The final's first three, who take turns with its highlights. */
export function FinalPodium({ final, cost }: { final: Heat; cost: ReelCost | undefined }) {
  const placed = final.drivers.filter(({ place }) => place !== null);
  const [reelsLeft, setReelsLeft] = useState(() => reelsUnasked(cost ?? mostCostOf(placed)));
  const [playing, setPlaying] = useState(false);
  // It is kept between one showing and the next, so that it is fetched only once.
  const { value, error } = useLoadedReplay(
    (playing || reelsLeft > 0) && final.replay ? final.replay : undefined,
  );
  useEffect(() => {
    if (!error) return;
    setPlaying(false);
    setReelsLeft(0);
  }, [error]);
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
    <section class="final-podium" aria-label={t`The final`}>
      <Podium
        standings={placed.map((each) => ({
          ...carOf(each),
          name: personName(each.name),
          person: null,
          team: null,
        }))}
      />
      {final.replay && !address.value.watching && (
        <button type="button" disabled={playing && !value} onClick={() => setPlaying(true)}>
          {t`Highlights of the final`}
        </button>
      )}
      {value && playing && <Reel {...value} onEnd={endReel} />}
    </section>
  );
}

/** For a screen that did not see it end. The bracket does not say how many bots raced. */
function mostCostOf(placed: HeatDriver[]): ReelCost {
  const seconds = Math.max(...placed.map(({ finish_time }) => finish_time ?? 0)) || USUAL_SECONDS;
  return { carSeconds: MAX_CARS * seconds, spectators: placed.length };
}

function reelsUnasked(cost: ReelCost): number {
  if (!isCheapToFetch(cost) || document.hidden) return 0;
  if (address.peek().watching) return REELS_ON_A_WATCH_LINK;
  return prefersReducedMotion() ? 0 : 1;
}
