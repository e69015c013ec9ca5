import { useMemo } from "preact/hooks";
import { followCamera, leaderOf } from "../draw/camera";
import { pick } from "../draw/paint";
import { tablePath, type Venue } from "../net/api";
import { RaceCanvas, type Show } from "./race/RaceCanvas";
import { useCatalogue, useDemo, useScenery } from "./useLoaded";

const STILL_AT_SECONDS = 4;
const luck = Math.random();

/** A recorded bot race behind the menus: on the given table, or on one picked for this visit. */
export function Backdrop({ venue }: { venue?: Venue }) {
  const tables = useCatalogue()?.tables;
  const shown =
    venue ?? (tables && { table: pick(tables.slice(0, 6), () => luck).name, route: "main" });
  return <div class="backdrop">{shown && <Recording key={tablePath(shown)} venue={shown} />}</div>;
}

function Recording({ venue }: { venue: Venue }) {
  const [scenery, demo] = [useScenery(venue), useDemo(venue)];
  const show = useMemo((): Show | null => {
    if (!scenery || !demo) return null;
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const beganMs = performance.now();
    let drawn = false;
    return {
      scenery,
      cast: { racers: demo.race.racers, myRows: [], tags: false },
      camera: () => {
        // The menu covers the middle, so the cars are kept to one side of it.
        const camera = followCamera(leaderOf);
        const aside = innerWidth > innerHeight ? { x: -230, y: 0 } : { x: 0, y: 380 };
        const look: typeof camera.look = (moment, seconds) => {
          const { x, y } = camera.look(moment, seconds);
          return { x: x + aside.x, y: y + aside.y };
        };
        return { ...camera, look };
      },
      momentAt(nowMs) {
        if (!calm) return demo.at(Math.max(nowMs - beganMs, 0) / 1000);
        return drawn ? undefined : demo.at(STILL_AT_SECONDS);
      },
      drawn() {
        drawn = true;
      },
    };
  }, [scenery, demo]);
  return show && <RaceCanvas show={show} />;
}
