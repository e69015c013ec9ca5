// What is said of a lap and of its ghost. Each sentence is whole, so that it can be translated.

import { msg, t } from "@lingui/core/macro";
import { ghostLook } from "../../draw/cars/ghostLook";
import { translate } from "../../i18n/i18n";
import type { LapReport, Target } from "../../net/protocol";
import { personName } from "../../serverText/names";
import { decimal } from "../format";

const MEDALS_WON = {
  gold: msg`Gold medal!`,
  silver: msg`Silver medal!`,
  bronze: msg`Bronze medal!`,
};
const MEDALS_TO_CHASE = {
  gold: msg({ message: "Chase gold", comment: "Button: race the ghost of that medal's time" }),
  silver: msg({ message: "Chase silver", comment: "Button: race the ghost of that medal's time" }),
  bronze: msg({ message: "Chase bronze", comment: "Button: race the ghost of that medal's time" }),
};
const FAULTS = {
  stand_in: msg`This lap does not count, as a bot drove some of it.`,
  carried: msg`This lap does not count, as the car was carried back.`,
  interrupted: msg`This lap does not count, as the server paused during it.`,
  helped: msg`This lap does not count, as something helped the car along.`,
  assisted: msg`This lap does not count, as steering help was on.`,
};

export function targetName(target: Target): string {
  if (target.kind === "best") return t({ message: "Your best", comment: "This person's best lap" });
  if (target.kind === "record") return t`Record: ${{ name: personName(target.name) }}`;
  return ghostLook(target).label;
}

export function chaseLabel({ kind, medal }: Target): string {
  if (kind === "medal" && medal) return translate(MEDALS_TO_CHASE[medal]);
  return kind === "record" ? t`Chase the record` : t`Chase your best`;
}

/** `laps` is how many the trial has. */
export function headline(report: LapReport, laps: number): string {
  const { against, beaten, fault, medal } = report;
  if (fault)
    return t({ message: "Not counted", comment: "Heading over a lap that does not count" });
  // A challenge that an earlier lap has won is not lost by a slower one.
  if (
    against?.kind === "challenge" &&
    (beaten || (report.earlier_best ?? Infinity) >= against.time)
  ) {
    if (against.time === report.time)
      return t({ message: "A dead heat!", comment: "Two lap times are exactly equal" });
    if (beaten) return t`You win!`;
    const name = personName(against.name);
    if (!name) return report.lap < laps ? t`Challenger leads` : t`Challenger wins`;
    return report.lap < laps ? t`${name} leads` : t`${name} wins`;
  }
  if (report.new_medal && medal) return translate(MEDALS_WON[medal]);
  if (beaten && against?.kind === "record") return t`Faster than the record!`;
  if (report.new_best)
    return report.earlier_best === null
      ? t({
          message: "Your first time",
          comment: "Heading over the first lap time that this person has set here",
        })
      : t({ message: "A new best!", comment: "Heading over this person's best lap yet" });
  return laps === 1
    ? t({
        message: "Finished",
        context: "lap",
        comment: "Heading over the time of a lap that has just ended",
      })
    : t`Lap ${{ lap: report.lap }}`;
}

/** How the lap compares with its ghost. */
export function verdict({ against, fault, time }: LapReport): string {
  if (fault) return translate(FAULTS[fault]);
  if (!against) return "";
  const difference = Math.abs(time - against.time);
  const seconds = decimal(difference, difference < 0.1 ? 3 : 2);
  const ahead = time <= against.time;
  if (against.kind === "medal" && against.medal)
    return {
      gold: ahead ? t`${seconds} s ahead of gold.` : t`${seconds} s short of gold.`,
      silver: ahead ? t`${seconds} s ahead of silver.` : t`${seconds} s short of silver.`,
      bronze: ahead ? t`${seconds} s ahead of bronze.` : t`${seconds} s short of bronze.`,
    }[against.medal];
  if (against.kind === "best")
    return ahead ? t`${seconds} s ahead of your best.` : t`${seconds} s behind your best.`;
  const name = personName(against.name);
  if (!name) return ahead ? t`${seconds} s ahead of the ghost.` : t`${seconds} s behind the ghost.`;
  return ahead ? t`${seconds} s ahead of ${name}.` : t`${seconds} s behind ${name}.`;
}
