import { MODE_TABS, type ModeTab, modeOf, tabOf } from "../../modes";
import { type Configure, MAX_CARS, type RoomInfo, type RoomOptions } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { RecordsDialog } from "../home/RecordsDialog";
import { isUpload, useTables } from "../uploadedTables";
import { useDifficulties, useSite } from "../useServerData";
import { RadioGroup } from "../widgets/RadioGroup";
import { Stepper } from "../widgets/Stepper";
import { TablePicture } from "../widgets/TablePicture";
import { Toggle } from "../widgets/Toggle";
import { AccessDialog } from "./AccessDialog";
import { CupDialog } from "./CupDialog";
import { MoreTablesDialog } from "./MoreTablesDialog";

const SKILLS = [
  { name: "Easy", value: 0.2 },
  { name: "Fair", value: 0.6 },
  { name: "Hard", value: 1 },
];

/** The room's bots from before a mode that starts with none, to bring back after it. */
let botsSetAside = 0;

interface Props {
  session: RoomSession;
  room: RoomInfo;
}

/** The next race's mode, table and rules. Everyone sees them, and only the host can change them. */
export function RaceOptions({ session, room }: Props) {
  const { options } = room;
  const disabled = !session.isHost.value;
  const configure = (changes: Omit<Configure, "type">) =>
    session.send({ type: "configure", ...changes });
  const car = room.seats.find(({ member }) => member === session.me.value?.member)?.car;
  const tables = useTables(options.table);
  const table = tables.find(({ name }) => name === options.table);
  const takesUploads = useSite()?.uploads;
  const difficulties = useDifficulties(options.table);
  const sprint = table?.routes.find(({ name }) => name === options.route)?.open;
  const freeSeats = MAX_CARS - room.seats.length;
  const [mode, tab] = [modeOf(options), tabOf(options)];
  const chooseMode = ({ name, mode: next, catchUp }: ModeTab) => {
    if (mode.bots_at_first) botsSetAside = options.bots;
    const bots = next.bots_at_first ? botsSetAside : 0;
    const changesBots = next.bots_at_first !== mode.bots_at_first;
    configure({ mode: name, catch_up: catchUp, ...(changesBots && { bots }) });
  };
  return (
    <section class="card race-options" aria-label="The race">
      <div>
        <RadioGroup
          label="Mode"
          variant="tabs"
          disabled={disabled}
          selected={tab}
          onChange={chooseMode}
          choices={MODE_TABS.map((value) => ({
            value,
            name: value.title,
            disabled: sprint && value.mode.needs_loop,
          }))}
        />
        <p class="secondary-text description">{tab.about}</p>
      </div>
      <div>
        <RadioGroup
          label="Table"
          variant="tables"
          disabled={disabled}
          selected={options.table}
          onChange={(table) => configure({ table })}
          choices={tables.map(({ name, title }) => ({
            value: name,
            name: title,
            content: (
              <>
                <TablePicture
                  table={name}
                  route={name === options.table ? options.route : "main"}
                />
                <bdi>{title}</bdi>
                {isUpload(name) && <span class="badge saved-table">Saved</span>}
              </>
            ),
          }))}
        />
        <div class="table-blurb">
          <p class="secondary-text description">{table?.blurb}</p>
          {takesUploads && !disabled && (
            <MoreTablesDialog onChoose={(table) => configure({ table })} />
          )}
        </div>
      </div>
      <RadioGroup
        label="Route"
        variant="tabs"
        disabled={disabled}
        selected={options.route}
        onChange={(route) => configure({ route })}
        choices={(table?.routes ?? []).map(({ name, title, open }, n) => ({
          value: name,
          name: title,
          content: (
            <span class="route-name">
              <bdi>{title}</bdi>
              <small>{difficulties?.routes[n] ?? "\u00a0"}</small>
            </span>
          ),
          disabled: open && mode.needs_loop,
        }))}
      />
      <div class="row space-between">
        {mode.laps && !sprint && (
          <Stepper
            label="Laps"
            value={options.laps}
            min={1}
            max={20}
            disabled={disabled}
            onChange={(laps) => configure({ laps })}
          />
        )}
        {mode.against_clock && <RecordsDialog {...options} car={car} />}
        {mode.bots && (
          <>
            <Stepper
              label="Bots"
              value={Math.min(options.bots, freeSeats)}
              min={0}
              max={freeSeats}
              disabled={disabled}
              onChange={(bots) => configure({ bots })}
            />
            <RadioGroup
              label="Bot skill"
              variant="tabs"
              disabled={disabled}
              selected={options.skill}
              onChange={(skill) => configure({ skill })}
              choices={SKILLS}
            />
          </>
        )}
      </div>
      <div class="row space-between at-bottom">
        {mode.cup && (
          <Stepper
            label="Races in the cup"
            value={options.cup}
            min={1}
            max={12}
            disabled={disabled}
            onChange={(cup) => configure({ cup })}
          />
        )}
        {mode.cup && <CupDialog session={session} room={room} />}
        <AccessDialog session={session} room={room} />
      </div>
      <ExtraRules options={options} disabled={disabled} onChange={configure} />
    </section>
  );
}

const EXTRA_RULES = [
  ["items", "Items", "Boxes on the road give boosts, shields and things to throw."],
  ["moving", "Moving things", "Loose things can be pushed, and something acts to a timetable."],
  ["tyres", "Real tyres", "Grip peaks and falls away, and each driver picks a set."],
  ["damage", "Damage", "Hard knocks slow a car, until it stops in a pit."],
  ["rubber_band", "Close racing", "Bots ease when ahead of you and press when behind."],
  ["coach", "Coach arrows", "Each driver is shown what a bot would do."],
] as const;

interface ExtraRulesProps {
  options: RoomOptions;
  disabled: boolean;
  onChange(changes: Omit<Configure, "type">): void;
}

/** Toggles for the optional rules. */
function ExtraRules({ options, disabled, onChange }: ExtraRulesProps) {
  const { bots, extras } = modeOf(options);
  const offered: Record<string, boolean> = { rubber_band: bots, items: extras, moving: extras };
  return (
    <div class="extra-rules">
      {EXTRA_RULES.filter(([key]) => offered[key] ?? true).map(([key, label, about]) => (
        <span key={key} title={about}>
          <Toggle
            label={label}
            checked={options[key]}
            disabled={disabled}
            onChange={(on) => onChange({ [key]: on })}
          />
        </span>
      ))}
    </div>
  );
}
