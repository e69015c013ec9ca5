import { plural, t } from "@lingui/core/macro";
import { modeOf } from "../../modes";
import type { RoomInfo, RoomOptions, TableSummary } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { routeName, tableBlurb, tableTitle } from "../../serverText/names";
import { useDaily } from "../daily/useDaily";
import { difficultyName } from "../medals/difficultyName";
import { RecordsLink } from "../records/RecordsLink";
import { OldVersionNotice } from "../savedTables/TableVersions";
import { useFoundTable, useLobbyTables } from "../savedTables/useSavedTables";
import { isUpload } from "../uploadedTables";
import { useDifficulties, useSite } from "../useServerData";
import { Dialog } from "../widgets/Dialog";
import { RaceOptionsForm } from "../widgets/RaceOptionsForm";
import { RadioGroup } from "../widgets/RadioGroup";
import { Stepper } from "../widgets/Stepper";
import { TablePicture } from "../widgets/TablePicture";
import { Toggle } from "../widgets/Toggle";
import { AccessDialog } from "./AccessDialog";
import { CupDialog } from "./CupDialog";
import { MoreTablesDialog } from "./MoreTablesDialog";
import { changeRace, type RoomChanges } from "./raceChanges";
import { SpectatorsDialog } from "./SpectatorsDialog";

const TEAM_COUNTS: RoomOptions["teams"][] = [0, 2, 3, 4];

interface Props {
  session: RoomSession;
  room: RoomInfo;
}

/** All that the host can choose beyond the kind of evening. */
export function OptionsDialog(props: Props) {
  return (
    <Dialog title={t({ message: "More options", comment: "A small button" })} wide>
      <Options {...props} />
    </Dialog>
  );
}

function Options({ session, room }: Props) {
  const { options } = room;
  const change = (changes: RoomChanges) => changeRace(session, room, changes);
  const car = room.seats.find(({ member }) => member === session.me.value?.member)?.car;
  const tables = useLobbyTables(options.table);
  const table = tables.find(({ name }) => name === options.table);
  const mode = modeOf(options);
  return (
    <>
      <RaceOptionsForm
        options={options}
        onChange={change}
        sprint={table?.routes.find(({ name }) => name === options.route)?.open}
        mostBots={Math.max(room.grid_size - room.seats.length, 0)}
      >
        {room.ballot.length ? (
          <div class="notice row space-between small-buttons">
            <p>{t`The drivers are voting for the next table.`}</p>
            <button
              type="button"
              onClick={() => change({ table: options.table })}
            >{t`End the vote, and choose it yourself`}</button>
          </div>
        ) : (
          <TableAndRoute options={options} tables={tables} change={change} />
        )}
      </RaceOptionsForm>
      <div class="row space-between at-bottom">
        <RadioGroup
          label={t`Teams`}
          variant="tabs"
          selected={options.teams}
          onChange={(teams) => change({ teams })}
          choices={TEAM_COUNTS.map((value) => ({
            value,
            name: value ? teamCount(value) : t`No teams`,
            content:
              value ||
              t({
                message: "None",
                context: "teams",
                comment: "No teams; a tab beside 2, 3 and 4",
              }),
          }))}
        />
        {mode.cup && (
          <Stepper
            label={t`Races in the cup`}
            buttonLabels={[t`Fewer races in the cup`, t`More races in the cup`]}
            value={options.cup}
            min={1}
            max={12}
            onChange={(cup) => change({ cup })}
          />
        )}
        {mode.cup && <CupDialog session={session} room={room} />}
        {mode.against_clock && <RecordsLink {...options} car={car} />}
      </div>
      <Toggle
        label={t`Start as soon as everyone is ready`}
        checked={options.auto_start}
        onChange={(auto_start) => change({ auto_start })}
      />
      <div class="row">
        <AccessDialog session={session} room={room} />
        <SpectatorsDialog session={session} room={room} />
      </div>
    </>
  );
}

interface TableProps {
  options: RoomOptions;
  tables: TableSummary[];
  change(changes: RoomChanges): void;
}

function TableAndRoute({ options, tables, change }: TableProps) {
  const table = tables.find(({ name }) => name === options.table);
  const takesUploads = useSite()?.uploads;
  const found = useFoundTable(options.table).value;
  const { daily } = useDaily();
  const difficulties = useDifficulties(options.table)?.routes.map(difficultyName) ?? [];
  return (
    <>
      <div>
        <RadioGroup
          label={t({ message: "Table", comment: "The tabletop that is raced on" })}
          variant="tables"
          selected={options.table}
          onChange={(table) => change({ table })}
          choices={tables.map(({ name, title }) => ({
            value: name,
            name: tableTitle({ name, title }),
            content: (
              <>
                <TablePicture
                  table={name}
                  route={name === options.table ? options.route : "main"}
                />
                <bdi>{tableTitle({ name, title })}</bdi>
                {isUpload(name) && (
                  <span class="badge saved-table">
                    {t({ message: "Saved", comment: "A small badge on a table that someone made" })}
                  </span>
                )}
              </>
            ),
          }))}
        />
        <div class="table-blurb">
          <p class="secondary-text description">{table && tableBlurb(table)}</p>
          <button
            type="button"
            disabled={!daily}
            onClick={() => change({ table: daily?.table })}
          >{t`Table of the day`}</button>
          {takesUploads && <MoreTablesDialog onChoose={(table) => change({ table })} />}
        </div>
      </div>
      {found && (
        <OldVersionNotice found={found}>
          <button type="button" onClick={() => change({ table: found.table.name })}>
            {t({ message: "Race the newest", comment: "A button: use the table's newest version" })}
          </button>
        </OldVersionNotice>
      )}
      <RadioGroup
        label={t({ message: "Route", comment: "One of the roads round a table" })}
        variant="tabs"
        selected={options.route}
        onChange={(route) => change({ route })}
        choices={(table?.routes ?? []).map(({ name, title, open }, n) => ({
          value: name,
          name: routeName(options.table, title),
          content: (
            <span class="route-name">
              <bdi>{routeName(options.table, title)}</bdi>
              <small>{difficulties[n] ?? "\u00a0"}</small>
            </span>
          ),
          disabled: open && modeOf(options).needs_loop,
        }))}
      />
    </>
  );
}

function teamCount(teams: number): string {
  return plural(teams, { one: "# team", other: "# teams" });
}
