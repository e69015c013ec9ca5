// What the card of today's table and the page of past days both show.

import { plural, t } from "@lingui/core/macro";
import type { Day } from "../../net/protocol";
import { clockTime } from "../format";
import { Icon } from "../widgets/Icon";
import { Medal } from "../widgets/Medal";
import { TablePicture } from "../widgets/TablePicture";
import "./daily.css";

export const FLAME =
  "M12 2c1 4 7 7 7 13a7 7 0 0 1-14 0c0-2.5 1.2-4.3 2.6-5.6C8 11 9 12 10 12c-.8-4 0-7.5 2-10z";

/** It holds its place while the table is being made. */
export function DayPicture({ table }: { table?: string }) {
  return (
    <span class={table ? "day-picture" : "day-picture waiting"}>
      {table && <TablePicture key={table} table={table} route="main" />}
    </span>
  );
}

export function OwnBest({ best }: Pick<Day, "best">) {
  if (!best) return null;
  return (
    <span class="day-best">
      <Medal medal={best.medal} />
      {clockTime(best.time)}
    </span>
  );
}

/** Its flame is lit once today's table has been driven. */
export function Streak({ days, isSafe }: { days: number; isSafe: boolean }) {
  const goal = days + 1;
  const text = isSafe
    ? plural(days, { one: "# day in a row", other: "# days in a row" })
    : days
      ? plural(goal, { one: "Drive for # day in a row", other: "Drive for # days in a row" })
      : t`Drive a lap to start a streak`;
  return (
    <span class={isSafe ? "streak lit" : "streak"}>
      <Icon path={FLAME} />
      {text}
    </span>
  );
}

export function nextTableIn(minutesLeft: number): string {
  const [hours, minutes] = [Math.floor(minutesLeft / 60), minutesLeft % 60];
  return hours ? t`New table in ${hours} h ${minutes} min` : t`New table in ${minutes} min`;
}
