// The ready-made evenings. Each is a few of a room's options, and leaves the rest as they are.

import type { MessageDescriptor } from "@lingui/core";
import { msg } from "@lingui/core/macro";
import { MODE_TABS, type Mode, type ModeTab, modeOf } from "../../modes";
import type { RoomOptions } from "../../net/protocol";

type EveningOptions = Pick<RoomOptions, "mode" | "cup" | "teams">;

export interface Evening {
  name: "quick" | "party" | "teams" | "duels" | "trial";
  title: MessageDescriptor;
  options: EveningOptions;
}

const RACES_IN_A_CUP = 4;

function firstMode(fits: (mode: Mode) => boolean) {
  return (MODE_TABS.find(({ mode }) => fits(mode)) as ModeTab).name;
}

const race = { mode: firstMode(({ laps }) => laps), cup: 1, teams: 0 } as const;

export const EVENINGS: Evening[] = [
  {
    name: "quick",
    title: msg({
      message: "One race",
      comment: "A kind of game, under a small picture; short words",
    }),
    options: race,
  },
  {
    name: "party",
    title: msg({
      message: "Party cup",
      comment: "A kind of game, under a small picture; short words",
    }),
    options: { ...race, cup: RACES_IN_A_CUP },
  },
  {
    name: "teams",
    title: msg({
      message: "Team cup",
      comment: "A kind of game, under a small picture; short words",
    }),
    options: { ...race, cup: RACES_IN_A_CUP, teams: 2 },
  },
  {
    name: "duels",
    title: msg({ message: "Duels", comment: "A kind of game, under a small picture; short words" }),
    options: { ...race, mode: firstMode(({ shared_view }) => shared_view) },
  },
  {
    name: "trial",
    title: msg({
      message: "Time trial",
      comment: "A kind of game, under a small picture; short words",
    }),
    options: { ...race, mode: firstMode(({ against_clock }) => against_clock) },
  },
];

/** A cup of any length is still a cup, and any number of teams is still teams. */
export function eveningOf(options: EveningOptions): Evening | undefined {
  const kind = (each: EveningOptions) =>
    [each.mode, modeOf(each).cup && each.cup > 1, each.teams > 0].join();
  return EVENINGS.find((evening) => kind(evening.options) === kind(options));
}
