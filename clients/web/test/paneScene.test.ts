import "./fakeBrowser";
import { signal } from "@preact/signals";
import { expect, test } from "vitest";
import type { Snapshot } from "../src/net/wireFormat";
import type { HudFrame } from "../src/ui/race/hud/hudFrame";
import type { CameraTarget } from "../src/ui/race/paneLayout";
import { createPaneScene, type PaneSetup } from "../src/ui/race/paneScene";
import { along, ROAD } from "./straightRoad";

const VIEW = { x: 0, y: 0, half_w: 600, half_h: 400, followed: 2 };

/** A spectator's pane. `draw` gives it a snapshot, and returns what its HUD then has. */
function paneOn(
  cameraTarget: CameraTarget,
  { cars = 3, mode = "race", shared = false, own = true },
) {
  const racers = Array.from({ length: cars }, (_, row) => ({ name: `Car ${row}` }));
  let frame: HudFrame | undefined;
  const scene = createPaneScene({
    source: { myRows: signal([]), laps: signal(null), moments: signal([]) },
    scenery: { road: ROAD },
    race: { mode, racers, laps: 3, setup: { view: shared ? VIEW : null } },
    viewers: { rows: [], keys: [] },
    ...{ cameraTarget, ignoreSharedView: own, goingThrough: () => [] },
    showInHud(shown: HudFrame) {
      frame = shown;
    },
  } as unknown as PaneSetup);
  let nowMs = 0;
  const draw = (snapshot: Snapshot) => {
    nowMs += 100;
    const seen = { ...snapshot, view: shared ? VIEW : null };
    scene.highlightsAt?.(seen, nowMs);
    scene.onDrawn?.(seen, [], nowMs);
    return frame as HudFrame;
  };
  return { scene, draw };
}

test("in Catch-up the camera on the leader follows the leading car, not the leading person", () => {
  expect(paneOn("leader", { shared: true }).draw(along(5, 500, 900, 100)).row).toBe(1);
});

test("only the shared view itself is masked", () => {
  const isMasked = (target: CameraTarget, options: object) =>
    Boolean(paneOn(target, { shared: true, ...options }).scene.options.maskedView);
  for (const target of ["leader", "director", "table", 1] as const)
    expect(isMasked(target, {})).toBe(false);
  expect(isMasked("director", { own: false })).toBe(true);
  expect([isMasked("director", { mode: "duel" }), isMasked(1, { mode: "duel" })]).toEqual([
    true,
    false,
  ]);
});

test("a long list keeps one snapshot for half a second, but not over a rewind or a pause", () => {
  const { draw } = paneOn(0, { cars: 32 });
  const xs = Array.from({ length: 32 }, (_, row) => 990 - 30 * row);
  const listed = [5, 5.25, 5.5, 5.75, 5.75, 5.625].map(
    (time) => draw(along(time, ...xs)).standings.time,
  );
  expect(listed).toEqual([5, 5, 5.5, 5.5, 5.75, 5.625]);
});
