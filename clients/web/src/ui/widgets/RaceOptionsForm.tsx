import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { MODE_TABS, type Mode, tabOf } from "../../modes";
import { MAX_CARS, RACE_OPTION_FIELDS, type RaceOptions } from "../../net/protocol";
import { optionAbout, optionTitle } from "../../serverText/names";
import { RadioGroup } from "./RadioGroup";
import { Stepper } from "./Stepper";
import { Toggle } from "./Toggle";

type Field = { name: keyof RaceOptions; title: string; about: string } & (
  | { kind: "toggle" }
  | { kind: "number"; min: number; max: number; step: number }
  | { kind: "choice"; choices: readonly (string | number)[] }
);

const FIELDS: readonly Field[] = RACE_OPTION_FIELDS;

function skills() {
  return [
    {
      name: t({ message: "Easy", context: "bot skill", comment: "Of Easy, Fair and Hard" }),
      value: 0.2,
    },
    {
      name: t({ message: "Fair", context: "bot skill", comment: "Of Easy, Fair and Hard" }),
      value: 0.6,
    },
    {
      name: t({ message: "Hard", context: "bot skill", comment: "Of Easy, Fair and Hard" }),
      value: 1,
    },
  ];
}

function stepperButtonLabels(name: keyof RaceOptions): [string, string] | undefined {
  if (name === "laps") return [t`Fewer laps`, t`More laps`];
  if (name === "max_cars") return [t`Fewer cars`, t`More cars`];
  return name === "bots" ? [t`Fewer bots`, t`More bots`] : undefined;
}

interface Props {
  options: RaceOptions;
  onChange(changes: Partial<RaceOptions>): void;
  /** For races that no host can stop, which must come to a result by themselves. */
  mustEnd?: boolean;
  /** Whether the route has two ends. */
  sprint?: boolean;
  mostBots?: number;
  /** A field that the rest of the form decides. */
  without?: keyof RaceOptions;
  /** The choice of tables, which goes between the mode and the rest. */
  children: ComponentChildren;
}

/** Every field of the server's `RaceOptions`, for a room, a standing room or a tournament. */
export function RaceOptionsForm(props: Props) {
  const { options, onChange, mustEnd, sprint = false, without, children } = props;
  const tab = tabOf(options);
  const tabs = MODE_TABS.filter(({ mode }) => mode.ends || !mustEnd);
  const hidden = hiddenFields(tab.mode, sprint);
  const fields = FIELDS.filter(({ name }) => !hidden[name] && name !== without);
  const controls = (toggles: boolean) =>
    fields
      .filter(({ kind }) => (kind === "toggle") === toggles)
      .map((field) => (
        <div key={field.name} title={optionAbout(field)}>
          <Control {...props} field={field} />
        </div>
      ));
  return (
    <>
      <div>
        <RadioGroup
          label={t({ message: "Mode", comment: "The kind of race" })}
          variant="tabs"
          selected={tab}
          onChange={({ name, catchUp }) => onChange({ mode: name, catch_up: catchUp })}
          choices={tabs.map((value) => ({
            value,
            name: value.title,
            disabled: sprint && value.mode.needs_loop,
          }))}
        />
        <p class="secondary-text description">{tab.about}</p>
      </div>
      {children}
      <div class="row space-between">{controls(false)}</div>
      <div class="extra-rules">{controls(true)}</div>
    </>
  );
}

/** Those that the mode's tabs set, and those that would have no effect. */
function hiddenFields(mode: Mode, sprint: boolean): Partial<Record<keyof RaceOptions, boolean>> {
  return {
    mode: true,
    catch_up: true,
    laps: !mode.laps || sprint,
    bots: !mode.bots,
    skill: !mode.bots,
    rubber_band: !mode.bots,
    items: !mode.extras,
    moving: !mode.extras,
  };
}

function Control({ field, options, onChange, mostBots = MAX_CARS - 1 }: Props & { field: Field }) {
  const value: unknown = options[field.name];
  const shared = {
    label: optionTitle(field),
    onChange: (chosen: unknown) => onChange({ [field.name]: chosen }),
  };
  if (field.kind === "toggle") return <Toggle {...shared} checked={value as boolean} />;
  if (field.kind === "choice" || field.name === "skill") {
    const choices = field.kind === "choice" ? field.choices.map(namedChoice) : skills();
    return <RadioGroup {...shared} variant="tabs" selected={value} choices={choices} />;
  }
  const { min, step } = field;
  const max = field.name === "bots" ? mostBots : field.max;
  return (
    <Stepper
      {...shared}
      {...{ min, max, step }}
      buttonLabels={stepperButtonLabels(field.name)}
      value={Math.min(value as number, max)}
    />
  );
}

function namedChoice(value: string | number) {
  const words = `${value}`.replace(/_/g, " ");
  return { value, name: words.charAt(0).toUpperCase() + words.slice(1) };
}
