import { expect, test } from "vitest";
import type { LapReport, Stretch, Target } from "../src/net/protocol";
import { biggest, gainRuns } from "../src/ui/drive/gainRuns";
import { headline, verdict } from "../src/ui/drive/lapWording";

const ADA: Target = { ghost: "challenge:a", kind: "challenge", time: 20, medal: null, name: "Ada" };

function lap(time: number, changes: Partial<LapReport> = {}): LapReport {
  return {
    ...{ type: "lap_report", lap: 2, time, fault: null, standing_start: false, new_best: false },
    ...{ earlier_best: null, medal: null, new_medal: false, stretches: [], next: null },
    ...{ against: ADA, beaten: time < ADA.time, ...changes },
  } as LapReport;
}

const plain = (text: string) => text.replace(/[\u2068\u2069]/g, "");

test("stretches that went the same way are one run, and the biggest of each kind is found", () => {
  const stretches = [0.1, 0.2, 0, -0.05, 0.25, -0.1, -0.1].map(
    (gained, n): Stretch => ({ points: [[n, 0]], gained }),
  );
  const runs = gainRuns(stretches);
  expect(runs.map(({ trend }) => trend).join()).toBe("gained,even,lost,gained,lost");
  expect(biggest(runs, "gained")?.points.map(([x]) => x)).toEqual([0, 1]);
  expect(biggest(runs, "lost")?.gained).toBeCloseTo(-0.2);
  expect(stretches[0]?.points).toHaveLength(1);
});

test("a challenge says who won, and stays won after a slower lap", () => {
  expect(headline(lap(19), 2)).toBe("You win!");
  expect(plain(headline(lap(21), 2))).toBe("Ada wins");
  expect(headline(lap(20), 2)).toBe("A dead heat!");
  expect(headline(lap(21, { earlier_best: 19 }), 2)).toBe("Lap 2");
});

test("a challenge is not lost while there are laps to come", () => {
  expect(plain(headline(lap(21), 3))).toBe("Ada leads");
});

test("a sprint has no laps to number", () => {
  expect(headline(lap(21, { lap: 1, against: null }), 1)).toBe("Finished");
});

test("a lap that does not count claims nothing, however fast", () => {
  const helped = lap(15, { fault: "assisted", beaten: false });
  expect(headline(helped, 2)).toBe("Not counted");
  expect(verdict(helped)).toContain("steering help");
});

test("a narrow miss is not rounded to nothing", () => {
  expect(plain(verdict(lap(20.004)))).toBe("0.004 s behind Ada.");
});
