import { useMemo } from "preact/hooks";
import { followCamera } from "../../draw/cameras";
import { pickRandom } from "../../draw/canvasHelpers";
import { language } from "../../i18n/i18n";
import { isRightToLeft } from "../../i18n/languages";
import { type TableRoute, tablePath } from "../../net/httpApi";
import { leaderRow } from "../../playback/raceOrder";
import { prefersReducedMotion } from "../../reducedMotion";
import { RaceCanvas, type RaceScene } from "../race/RaceCanvas";
import { useCatalogue, useDemo, useScenery } from "../useServerData";

const STILL_AT_SECONDS = 4;
/** The server lists this many tabletops before its plain circuit and the host's own tables. */
const TABLETOPS = 8;
const tableChoice = Math.random();

/** A recorded bot race behind the menus: on the given table, or on one picked for this visit. */
export function DemoRace({ tableRoute }: { tableRoute?: TableRoute }) {
  const tables = useCatalogue()?.tables;
  const shown =
    tableRoute ??
    (tables && {
      table: pickRandom(tables.slice(0, TABLETOPS), () => tableChoice).name,
      route: "main",
    });
  return (
    <div class="demo-race">{shown && <DemoCanvas key={tablePath(shown)} tableRoute={shown} />}</div>
  );
}

function DemoCanvas({ tableRoute }: { tableRoute: TableRoute }) {
  const [scenery, demo] = [useScenery(tableRoute, true), useDemo(tableRoute)];
  const scene = useMemo((): RaceScene | null => {
    if (!scenery || !demo) return null;
    const reducedMotion = prefersReducedMotion();
    const startedAtMs = performance.now();
    let hasDrawn = false;
    return {
      scenery,
      options: { racers: demo.race.racers, bodies: demo.race.bodies, myRows: [] },
      createCamera: () => {
        // The menu covers the middle, so the cars are kept to one side of it.
        const camera = followCamera(leaderRow);
        const isWide = innerWidth > innerHeight;
        const update: typeof camera.update = (snapshot, seconds) => {
          const { x, y } = camera.update(snapshot, seconds);
          if (!isWide) return { x, y: y + 380 };
          return { x: x + (isRightToLeft(language.peek()) ? 480 : -480), y };
        };
        return { ...camera, update };
      },
      snapshotAt(nowMs) {
        if (!reducedMotion) return demo.snapshotAt(Math.max(nowMs - startedAtMs, 0) / 1000);
        return hasDrawn ? undefined : demo.snapshotAt(STILL_AT_SECONDS);
      },
      onDrawn() {
        hasDrawn = true;
      },
    };
  }, [scenery, demo]);
  return scene && <RaceCanvas scene={scene} />;
}
