import { expect, test } from "vitest";
import { TimesToBeat } from "../src/ui/race/hud/TimesToBeat";

test.each([
  ["record", ["gold", "silver", "record", "bronze"]],
  ["medal", ["gold", "silver", "bronze"]],
])("with a %s ghost, the times to beat are %j", (kind, keys) => {
  const ghosts = {
    laps: [{ kind, name: "", time: 20 }],
    medals: { gold: 15, silver: 17, bronze: 20 },
  };
  expect(TimesToBeat({ ghosts }).props.children.map(({ key }) => key)).toEqual(keys);
});
