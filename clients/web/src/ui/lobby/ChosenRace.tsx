import { plural, t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { translate } from "../../i18n/i18n";
import { isTooCrowdedForCatchUp, tabOf } from "../../modes";
import { MOST_ON_A_SCREEN, RACE_OPTION_FIELDS, type RoomInfo } from "../../net/protocol";
import { optionTitle, routeName, tableTitle } from "../../serverText/names";

import { isOldVersion, useFoundTable } from "../savedTables/useSavedTables";
import { useTables } from "../uploadedTables";
import { TablePicture } from "../widgets/TablePicture";
import { eveningOf } from "./evenings";
import { racesDoneInCup } from "./raceChanges";

/** The options that change how a car drives, which a guest would want to be told of. */
const RULES_TO_NAME: string[] = ["tyres", "damage"];

interface Props {
  room: RoomInfo;
  large: boolean;
  /** The host's way to change it. */
  children: ComponentChildren;
}

/** What has been chosen, in a few words. While a vote is open, the table is not yet known. */
export function ChosenRace({ room, large, children }: Props) {
  const { options } = room;
  const table = useTables(options.table).find(({ name }) => name === options.table);
  const found = useFoundTable(options.table).value;
  const voting = room.ballot.length > 0;
  const route = voting ? undefined : table?.routes.find(({ name }) => name === options.route);
  const crowded = isTooCrowdedForCatchUp(room);
  const { title, about, mode } = tabOf({ ...options, catch_up: options.catch_up && !crowded });
  const inCup = mode.cup && options.cup > 1;
  const evening = eveningOf(options);
  const cup = evening
    ? translate(evening.title)
    : t({ message: "Cup", comment: "A series of races for points" });
  const facts = [
    inCup && t`${cup}, race ${{ race: racesDoneInCup(room) + 1 }} of ${{ races: options.cup }}`,
    !voting &&
      found &&
      isOldVersion(found) &&
      t({ message: "Old version", comment: "Of a table that its maker has changed since" }),
    options.route !== "main" && route && routeName(options.table, route.title),
    mode.laps && !route?.open && lapCount(options.laps),
    mode.extras &&
      !options.items &&
      t({ message: "No items", comment: "The race has no pick-ups" }),
    ...RACE_OPTION_FIELDS.map(
      (field) => RULES_TO_NAME.includes(field.name) && options[field.name] && optionTitle(field),
    ),
  ];
  return (
    <div class={large ? "next-table large" : "next-table"}>
      {!voting && <TablePicture table={options.table} route={options.route} large={large} />}
      <div>
        <h2>
          {voting
            ? t({
                message: `${{ mode: title }} on the table that wins`,
                comment: "A heading during the vote. The mode is a title, such as Race or Duel",
              })
            : t({
                message: `${{ mode: title }} on ${{ table: table ? tableTitle(table) : "" }}`,
                comment:
                  "A heading of two titles, as in Race on Desk. Use a colon or dash if a title would have to inflect",
              })}
        </h2>
        <p>{facts.filter(Boolean).join(" · ")}</p>
        {crowded ? (
          <p class="note">
            {t`Catch-up is for up to ${{ most: MOST_ON_A_SCREEN }}, so this is a plain race for everyone.`}
          </p>
        ) : (
          <p class="note about">{about}</p>
        )}
      </div>
      {children}
    </div>
  );
}

function lapCount(laps: number): string {
  return plural(laps, { one: "# lap", other: "# laps" });
}
