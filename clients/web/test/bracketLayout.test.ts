import { expect, it } from "vitest";
import { layOutBracket, type RoundShape } from "../src/ui/tournament/bracket/bracketLayout";

function roundsOf(entrants: number, heatSize: number): RoundShape[] {
  const count = Math.ceil(entrants / heatSize);
  const heatSizes = Array(count).fill(Math.ceil(entrants / count));
  const later = count > 1 ? roundsOf(Math.ceil(entrants / 2), heatSize) : [];
  return [{ heatSizes, isWide: true, extraLines: 0 }, ...later];
}

// What is left of 1920x1080 and 800x600 below the bar.
it.each([
  [{ width: 1880, height: 968 }, 22],
  [{ width: 776, height: 532 }, 12],
])("fits every round, of 2 to 64 drivers, on %o in type of %i px or more", (screen, least) => {
  for (const heatSize of [4, 8, 17, 32])
    for (const entrants of [2, 4, 33, 64]) {
      const rounds = roundsOf(entrants, heatSize);
      for (const focus of rounds.keys()) {
        const { typePx, width, height, ...layout } = layOutBracket(rounds, focus, screen, true);
        expect(typePx, `${entrants} in heats of ${heatSize}`).toBeGreaterThanOrEqual(least);
        expect(width * typePx).toBeLessThanOrEqual(screen.width);
        expect(height * typePx).toBeLessThanOrEqual(screen.height);
        expect(layout.rounds[focus].open).toBe(true);
      }
    }
});

it("gives someone who can scroll every heat at once", () => {
  const { rounds } = layOutBracket(roundsOf(64, 4), 0, { width: 776, height: 532 }, false);
  expect(rounds.map(({ heats }) => heats.length)).toEqual([16, 8, 4, 2, 1]);
});
