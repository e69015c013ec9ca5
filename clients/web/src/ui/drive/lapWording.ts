// What is said of a lap and of its ghost. Each sentence is whole, so that it can be translated.

import { ghostLook } from "../../draw/cars/ghostLook";
import type { LapReport, Target } from "../../net/protocol";

const MEDALS_WON = { gold: "Gold medal!", silver: "Silver medal!", bronze: "Bronze medal!" };
const MEDALS_TO_CHASE = { gold: "Chase gold", silver: "Chase silver", bronze: "Chase bronze" };
const FAULTS = {
  stand_in: "This lap does not count, as a bot drove some of it.",
  carried: "This lap does not count, as the car was carried back.",
  interrupted: "This lap does not count, as the server paused during it.",
  helped: "This lap does not count, as something helped the car along.",
  assisted: "This lap does not count, as steering help was on.",
};

/** Keeps a name in another script from reordering the sentence around it. */
function isolated(name: string): string {
  return `\u2068${name}\u2069`;
}

export function targetName(target: Target): string {
  if (target.kind === "best") return "Your best";
  return target.kind === "record" ? `Record: ${isolated(target.name)}` : ghostLook(target).label;
}

export function chaseLabel({ kind, medal }: Target): string {
  if (kind === "medal" && medal) return MEDALS_TO_CHASE[medal];
  return kind === "record" ? "Chase the record" : "Chase your best";
}

/** `laps` is how many the trial has. */
export function headline(report: LapReport, laps: number): string {
  const { against, beaten, fault, medal } = report;
  if (fault) return "Not counted";
  // A challenge that an earlier lap has won is not lost by a slower one.
  if (
    against?.kind === "challenge" &&
    (beaten || (report.earlier_best ?? Infinity) >= against.time)
  ) {
    if (against.time === report.time) return "A dead heat!";
    if (beaten) return "You win!";
    const name = isolated(targetName(against));
    return report.lap < laps ? `${name} leads` : `${name} wins`;
  }
  if (report.new_medal && medal) return MEDALS_WON[medal];
  if (beaten && against?.kind === "record") return "Faster than the record!";
  if (report.new_best) return report.earlier_best === null ? "Your first time" : "A new best!";
  return laps === 1 ? "Finished" : `Lap ${report.lap}`;
}

/** How the lap compares with its ghost. */
export function verdict({ against, fault, time }: LapReport): string {
  if (fault) return FAULTS[fault];
  if (!against) return "";
  const difference = Math.abs(time - against.time);
  const gap = difference.toFixed(difference < 0.1 ? 3 : 2);
  const ahead = time <= against.time;
  if (against.kind === "medal" && against.medal)
    return {
      gold: ahead ? `${gap} s ahead of gold.` : `${gap} s short of gold.`,
      silver: ahead ? `${gap} s ahead of silver.` : `${gap} s short of silver.`,
      bronze: ahead ? `${gap} s ahead of bronze.` : `${gap} s short of bronze.`,
    }[against.medal];
  if (against.kind === "best")
    return ahead ? `${gap} s ahead of your best.` : `${gap} s behind your best.`;
  const name = isolated(against.name || targetName(against));
  return ahead ? `${gap} s ahead of ${name}.` : `${gap} s behind ${name}.`;
}
