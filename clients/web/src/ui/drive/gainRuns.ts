import type { Stretch } from "../../net/protocol";

/** A stretch in which less than this changed hands is shown as even. */
const EVEN_SECONDS = 0.006;

/** Neighbouring stretches of a lap that went the same way. */
export interface GainRun {
  trend: "gained" | "lost" | "even";
  points: [number, number][];
  /** Seconds on the ghost, and negative if they were lost. */
  gained: number;
}

function trendOf(gained: number): GainRun["trend"] {
  return Math.abs(gained) < EVEN_SECONDS ? "even" : gained > 0 ? "gained" : "lost";
}

export function gainRuns(stretches: Stretch[]): GainRun[] {
  const runs: GainRun[] = [];
  for (const { points, gained } of stretches) {
    const [trend, run] = [trendOf(gained), runs[runs.length - 1]];
    if (run?.trend !== trend) runs.push({ trend, points: [...points], gained });
    else {
      run.points.push(...points);
      run.gained += gained;
    }
  }
  return runs;
}

/** The run with that trend in which the most time changed hands. */
export function biggest(runs: GainRun[], trend: GainRun["trend"]): GainRun | undefined {
  return runs
    .filter((run) => run.trend === trend)
    .sort((a, b) => Math.abs(b.gained) - Math.abs(a.gained))[0];
}
