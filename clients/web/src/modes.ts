// The page's view of the table of modes. Other code reads a row's fields, and never compares a
// mode's name. protocol/turbo_protocol/modes.py holds the table, and says what each field means.

import {
  MODES,
  MOST_ON_A_SCREEN,
  type ModeName,
  type RoomInfo,
  type RoomOptions,
} from "./net/protocol";
import { modeText } from "./serverText/names";

export type Mode = (typeof MODES)[ModeName];

/** A tab in the form of options: a mode, or its catch-up variant. */
export interface ModeTab {
  name: ModeName;
  mode: Mode;
  catchUp: boolean;
  /** These two are in the language that is shown when they are read. */
  readonly title: string;
  readonly about: string;
}

function tab(name: ModeName, mode: Mode, catchUp: boolean): ModeTab {
  const label = (catchUp && mode.catch_up) || mode.label;
  return {
    name,
    mode,
    catchUp,
    get title() {
      return modeText(label.title);
    },
    get about() {
      return modeText(label.about);
    },
  };
}

const ROWS = Object.entries(MODES) as [ModeName, Mode][];

export const MODE_TABS: ModeTab[] = ROWS.flatMap(([name, mode]) => [
  tab(name, mode, false),
  ...(mode.catch_up ? [tab(name, mode, true)] : []),
]);

/** The table's first row is the ordinary race. */
const ORDINARY_RACE = MODE_TABS[0] as ModeTab;

/** The row for a race or a room. A replay may name an unknown mode, which is an ordinary race. */
export function modeOf({ mode }: { mode: string }): Mode {
  return (MODE_TABS.find(({ name }) => name === mode) ?? ORDINARY_RACE).mode;
}

/** The tab that a room's options select. `catch_up` counts only if the mode has that variant. */
export function tabOf({ mode, catch_up }: Pick<RoomOptions, "mode" | "catch_up">): ModeTab {
  const tabs = MODE_TABS.filter(({ name }) => name === mode);
  return tabs.find(({ catchUp }) => catchUp === catch_up) ?? tabs[0] ?? ORDINARY_RACE;
}

/** Whether the next race is set to Catch-up, but has so many people that it will be a plain one. */
export function isTooCrowdedForCatchUp({ options, seats, queue }: RoomInfo): boolean {
  return tabOf(options).catchUp && seats.length - queue.length > MOST_ON_A_SCREEN;
}
