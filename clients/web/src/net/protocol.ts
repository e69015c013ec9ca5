// Generated from protocol/turbo_protocol by `make generate`. Do not edit.

export const TICKS_PER_SECOND = 120;
export const MAX_CARS = 32;
export const MAX_SEATS = 64;
export const MOST_ON_A_SCREEN = 8;
export const MAX_REPLAY_BYTES = 25165824;
export const MAX_ENTRANTS = 64;
export const VERSION = 1;
export const DRIVE = 1;
export const BODY_PLACE_STEPS = 2.0;
export const NUMBERS_PER_CHANGE = 6;
export const TAU = 6.283185307179586;
export const TYRE_SETS = ["road", "slick", "rally"] as const;
export const SNAPSHOT = 2;
export const SNAPSHOTS_PER_SECOND = 60;
export const MAX_BYTES = 320;
export const MAX_BYTES_PER_CAR = 40;
export const POSITION_STEPS = 64.0;
export const HEADING_STEPS = 10430.378350470453;
export const VELOCITY_STEPS = 16.0;
export const TURN_STEPS = 32.0;
export const FORCE_STEPS = 0.125;
export const DRAG_STEPS = 64.0;
export const STRENGTH_STEPS = 0.25;
export const GAP_STEPS = 64.0;
export const NO_SEAT = 255;
export const MOST_IN_FOUR_BITS = 15;
export const NO_RACER = 255;
export const NO_GAP = 65535;
export const DAMAGE_SHIFT = 12;
export const DAMAGE_STEPS = 3.0;
export const TYRES_SHIFT = 14;
export const PHASES = ["countdown", "racing", "finished"] as const;
export const TYRES = [null, "road", "slick", "rally"] as const;
export const ITEMS = ["fizz", "jam", "marble", "bubble", "rocket"] as const;
export const LOOKS = ["boosting", "shielded", "spinning", "towed", "helped", "assisted"] as const;
export const BODY_PHASES = ["hidden", "resting", "warning", "moving", "falling"] as const;
export const FLAGS = ["handbrake", "off_track", "astray", "sliding", "wrong_way", "finished", "auto", "airborne", "held", "out", "near_edge", "advised"] as const;
export const EVENTS = ["light", "green", "lap", "finish", "bump", "respawn", "hit", "jump", "land", "fall", "out", "catch_up", "round", "match", "horn", "ghost", "sector", "enter", "stay", "leave", "pit", "pickup", "item", "spin", "block", "knock", "tighten", "flash", "extra_time"] as const;
export const TAPE_TICKS_PER_FRAME = 4;
export const TAPE_PLACE_STEPS = 16.0;
export const TAPE_ANGLE_STEPS = 512.0;
export const TAPE_SHARE_STEPS = 32.0;
export const TAPE_LOCK_STEPS = 2.0;
export const TAPE_COLUMNS = ["x", "y", "heading", "distance", "height", "falling", "steer", "flags", "place", "placings", "surface"] as const;
export const TAPE_FLAGS = ["off_track", "sliding", "finished", "airborne", "held", "out", "brake", "throttle"] as const;
export const TAPE_LOOKS_SHIFT = 8;
export const TAPE_ITEM_SHIFT = 16;
export const TAPE_SMOOTH_COLUMNS = 4;

export const MODES = {
  "race": {
    "label": {
      "title": "Race",
      "about": "First over the line wins."
    },
    "catch_up": {
      "title": "Catch-up",
      "about": "One screen for all. Drop off it and you are brought back."
    },
    "fewest_cars": 1,
    "most_cars": 32,
    "bots": true,
    "bots_at_first": true,
    "laps": true,
    "needs_loop": false,
    "shared_view": false,
    "ends": true,
    "against_clock": false,
    "cup": true,
    "quick_match": true,
    "extras": true
  },
  "duel": {
    "label": {
      "title": "Duel",
      "about": "One screen for all. The last car on it takes the round."
    },
    "catch_up": null,
    "fewest_cars": 2,
    "most_cars": 8,
    "bots": true,
    "bots_at_first": false,
    "laps": false,
    "needs_loop": true,
    "shared_view": true,
    "ends": true,
    "against_clock": false,
    "cup": true,
    "quick_match": true,
    "extras": true
  },
  "time_trial": {
    "label": {
      "title": "Time trial",
      "about": "Chase your own ghost and the record's. Cars do not touch."
    },
    "catch_up": null,
    "fewest_cars": 1,
    "most_cars": 32,
    "bots": false,
    "bots_at_first": true,
    "laps": true,
    "needs_loop": false,
    "shared_view": false,
    "ends": true,
    "against_clock": true,
    "cup": true,
    "quick_match": false,
    "extras": false
  },
  "free_roam": {
    "label": {
      "title": "Roam",
      "about": "No laps and no rules. Go anywhere."
    },
    "catch_up": null,
    "fewest_cars": 1,
    "most_cars": 32,
    "bots": true,
    "bots_at_first": true,
    "laps": false,
    "needs_loop": false,
    "shared_view": false,
    "ends": false,
    "against_clock": false,
    "cup": false,
    "quick_match": false,
    "extras": true
  }
} as const;

export type ModeName = keyof typeof MODES;

export const RACE_OPTION_FIELDS = [
  {
    "name": "mode",
    "title": "Mode",
    "about": "The rules to race by.",
    "kind": "choice",
    "choices": [
      "race",
      "duel",
      "time_trial",
      "free_roam"
    ]
  },
  {
    "name": "catch_up",
    "title": "Catch-up",
    "about": "A race has one view for all, and brings back whoever drops off.",
    "kind": "toggle"
  },
  {
    "name": "laps",
    "title": "Laps",
    "about": "The length of a race.",
    "kind": "number",
    "min": 1,
    "max": 99,
    "step": 1
  },
  {
    "name": "max_cars",
    "title": "Most cars",
    "about": "A table or a mode may hold fewer. The rest take turns.",
    "kind": "number",
    "min": 2,
    "max": 32,
    "step": 1
  },
  {
    "name": "bots",
    "title": "Bots",
    "about": "Only as many race as there are free places on the grid.",
    "kind": "number",
    "min": 0,
    "max": 1000,
    "step": 1
  },
  {
    "name": "skill",
    "title": "Bot skill",
    "about": "How well the bots drive.",
    "kind": "number",
    "min": 0,
    "max": 1,
    "step": 0.1
  },
  {
    "name": "items",
    "title": "Items",
    "about": "Boxes on the road give boosts, shields and things to throw.",
    "kind": "toggle"
  },
  {
    "name": "moving",
    "title": "Moving things",
    "about": "Loose things can be pushed, and something acts to a timetable.",
    "kind": "toggle"
  },
  {
    "name": "tyres",
    "title": "Real tyres",
    "about": "Grip peaks and falls away, and each driver picks a set.",
    "kind": "toggle"
  },
  {
    "name": "damage",
    "title": "Damage",
    "about": "Hard knocks slow a car, until it stops in a pit.",
    "kind": "toggle"
  },
  {
    "name": "rubber_band",
    "title": "Close racing",
    "about": "Bots ease when ahead of you and press when behind.",
    "kind": "toggle"
  },
  {
    "name": "coach",
    "title": "Coach arrows",
    "about": "Each driver is shown what a bot would do.",
    "kind": "toggle"
  },
  {
    "name": "reactions",
    "title": "Reactions",
    "about": "People may send preset phrases.",
    "kind": "toggle"
  }
] as const;

export const STANDING_ROOM_DEFAULTS: RaceOptions = {
  "mode": "race",
  "catch_up": false,
  "laps": 3,
  "max_cars": 8,
  "bots": 3,
  "skill": 0.6,
  "items": true,
  "moving": true,
  "tyres": false,
  "damage": false,
  "rubber_band": false,
  "coach": false,
  "reactions": true
};

export const TOURNAMENT_DEFAULTS: RaceOptions = {
  "mode": "race",
  "catch_up": false,
  "laps": 3,
  "max_cars": 8,
  "bots": 0,
  "skill": 0.6,
  "items": true,
  "moving": true,
  "tyres": false,
  "damage": false,
  "rubber_band": false,
  "coach": false,
  "reactions": true
};

export const PHRASES = {
  "hello": "Hello!",
  "good_luck": "Good luck!",
  "nice": "Nice driving!",
  "sorry": "Sorry!",
  "again": "One more?",
  "wait": "Wait for me!",
  "cheer": "\ud83d\udc4f",
  "laugh": "\ud83d\ude02",
  "gasp": "\ud83d\ude31"
} as const;

export const LIVERIES = [{"number": 1, "color": "#e5484d", "pattern": "plain"}, {"number": 2, "color": "#3e8ef7", "pattern": "stripe"}, {"number": 3, "color": "#f5b724", "pattern": "dots"}, {"number": 4, "color": "#35b866", "pattern": "checks"}, {"number": 5, "color": "#9d6bf2", "pattern": "chevron"}, {"number": 6, "color": "#f27d2a", "pattern": "bands"}, {"number": 7, "color": "#f277bd", "pattern": "cross"}, {"number": 8, "color": "#25c4cf", "pattern": "halves"}, {"number": 9, "color": "#f8cacc", "pattern": "checks"}, {"number": 10, "color": "#c3dcfd", "pattern": "chevron"}, {"number": 11, "color": "#f9d784", "pattern": "bands"}, {"number": 12, "color": "#bde8cd", "pattern": "cross"}, {"number": 13, "color": "#dfcefb", "pattern": "halves"}, {"number": 14, "color": "#faceaf", "pattern": "plain"}, {"number": 15, "color": "#f9c5e3", "pattern": "stripe"}, {"number": 16, "color": "#aee9ed", "pattern": "dots"}, {"number": 17, "color": "#732427", "pattern": "cross"}, {"number": 18, "color": "#1d4272", "pattern": "halves"}, {"number": 19, "color": "#4f3b0c", "pattern": "plain"}, {"number": 20, "color": "#17512d", "pattern": "stripe"}, {"number": 21, "color": "#452f6a", "pattern": "dots"}, {"number": 22, "color": "#603211", "pattern": "checks"}, {"number": 23, "color": "#592c45", "pattern": "chevron"}, {"number": 24, "color": "#0f4f53", "pattern": "bands"}, {"number": 25, "color": "#b0373b", "pattern": "stripe"}, {"number": 26, "color": "#2c65af", "pattern": "dots"}, {"number": 27, "color": "#7a5b12", "pattern": "checks"}, {"number": 28, "color": "#247d45", "pattern": "chevron"}, {"number": 29, "color": "#6a48a3", "pattern": "bands"}, {"number": 30, "color": "#934c1a", "pattern": "cross"}, {"number": 31, "color": "#88436a", "pattern": "halves"}, {"number": 32, "color": "#17797f", "pattern": "plain"}, {"number": 33, "color": "#f4b2b4", "pattern": "chevron"}, {"number": 34, "color": "#a7ccfb", "pattern": "bands"}, {"number": 35, "color": "#f7c44c", "pattern": "cross"}, {"number": 36, "color": "#9fddb6", "pattern": "halves"}, {"number": 37, "color": "#d0b8f9", "pattern": "plain"}, {"number": 38, "color": "#f8b88a", "pattern": "stripe"}, {"number": 39, "color": "#f7aad6", "pattern": "dots"}, {"number": 40, "color": "#89dfe5", "pattern": "checks"}, {"number": 41, "color": "#912e31", "pattern": "halves"}, {"number": 42, "color": "#245391", "pattern": "plain"}, {"number": 43, "color": "#644b0f", "pattern": "stripe"}, {"number": 44, "color": "#1e6739", "pattern": "dots"}, {"number": 45, "color": "#573b86", "pattern": "checks"}, {"number": 46, "color": "#7a3f15", "pattern": "chevron"}, {"number": 47, "color": "#703758", "pattern": "bands"}, {"number": 48, "color": "#136469", "pattern": "cross"}, {"number": 49, "color": "#fbe3e3", "pattern": "dots"}, {"number": 50, "color": "#dfecfe", "pattern": "checks"}, {"number": 51, "color": "#fce9bd", "pattern": "chevron"}, {"number": 52, "color": "#dbf3e4", "pattern": "bands"}, {"number": 53, "color": "#eee5fd", "pattern": "cross"}, {"number": 54, "color": "#fce5d4", "pattern": "halves"}, {"number": 55, "color": "#fce0f0", "pattern": "plain"}, {"number": 56, "color": "#d4f3f5", "pattern": "stripe"}, {"number": 57, "color": "#541a1c", "pattern": "bands"}, {"number": 58, "color": "#153054", "pattern": "cross"}, {"number": 59, "color": "#3a2b09", "pattern": "halves"}, {"number": 60, "color": "#113c21", "pattern": "plain"}, {"number": 61, "color": "#32224e", "pattern": "stripe"}, {"number": 62, "color": "#47240c", "pattern": "dots"}, {"number": 63, "color": "#412033", "pattern": "checks"}, {"number": 64, "color": "#0b3a3d", "pattern": "chevron"}] as const;

export const TEAMS = [{"name": "Mustard", "color": "#f5b724", "sign": "\u25cf"}, {"name": "Blueberry", "color": "#3e8ef7", "sign": "\u25b2"}, {"name": "Ketchup", "color": "#e5484d", "sign": "\u25a0"}, {"name": "Mint", "color": "#a8f0d0", "sign": "\u25c6"}] as const;

export interface AddSeat {
  type: "add_seat";
  name: string;
  person?: number | null;
}

export interface Announcement {
  type: "announcement";
  text: string;
}

export interface Attach {
  type: "attach";
  token: string;
}

export interface Attached {
  type: "attached";
}

export interface AuthorName {
  name: string;
}

export interface BallotChoice {
  table: string;
  route: string;
  voters: Array<number>;
}

export interface Ban {
  id: number;
  name: string;
  player: string | null;
  address: string | null;
  reason: string;
  created: number;
  until: number | null;
}

export interface Band {
  start: number;
  end: number;
  surface: string;
}

export interface BlockedNames {
  names: Array<string>;
}

export interface Board {
  id: string;
  medals: Medals | null;
  entries: Array<BoardEntry>;
  retired: Array<RetiredBoard>;
  private_best: OwnBest | null;
}

export interface BoardEntry {
  id: number;
  rank: number;
  name: string;
  color: string;
  time: number;
  replay: string;
  has_replay: boolean;
  racer: number;
  began: number;
  mine: boolean;
  set_at: number;
}

export interface BodyInfo {
  kind: string;
  x: number;
  y: number;
  radius: number;
  angle: number;
  color: string | null;
  label: string;
  phase: string;
  owner: number | null;
  warns_to: [number, number];
}

export interface BotCup {
  name: string;
  title: string;
  level: number;
  rivals: Array<string>;
  races: Array<CupRace>;
  done: number;
  standing: CupFinish | null;
  trophy: CupFinish | null;
}

export interface BotCups {
  cups: Array<BotCup>;
}

export interface Bracket {
  id: string;
  name: string;
  phase: "sign_up" | "racing" | "finished";
  tables: Array<string>;
  mode: "race" | "duel" | "time_trial" | "free_roam";
  laps: number;
  heat_size: number;
  entrants: Array<Entrant>;
  rounds: Array<TournamentRound>;
  rounds_to_come: Array<RoundToCome>;
  champion: Entrant | null;
  you: number | null;
  your_room: string | null;
  your_name_is_blocked: boolean;
  is_organiser: boolean;
  crowds: Array<Array<number>>;
}

export interface BranchDrawing {
  centre: Array<[number, number]>;
  half_widths: Array<number>;
  banks: Array<number>;
  first: number;
  spacing: number;
  length: number;
  open: boolean;
  surfaces: Array<Band>;
  zones: Array<ZoneDrawing>;
  lines: Array<number>;
  name: string;
}

export interface CarClass {
  id: string;
  name: string;
  blurb: string;
  art: string;
  top_speed: number;
  engine: number;
  grip: number;
  mass: number;
}

export interface CarRecord {
  car: string;
  record: RecordHolder | null;
  own: OwnPlace | null;
}

export interface CarTape {
  x: Array<number>;
  y: Array<number>;
  heading: Array<number>;
  height: Array<number>;
  falling: Array<number>;
  steer: Array<number>;
  flags: Array<number>;
  place: Array<number>;
  placings: Array<number>;
  surface: Array<number>;
  gap: Array<number>;
  laps_down: Array<number>;
}

export interface Catalogue {
  tables: Array<TableSummary>;
  cars: Array<CarClass>;
  colors: Array<string>;
}

export interface Challenge {
  id: string;
  name: string;
  time: number;
  table: string;
  route: string;
  car: string;
  mine: boolean;
  state: "open" | "table_changed" | "table_gone";
}

export interface Chase {
  type: "chase";
  ghost: string;
}

export interface CheckResult {
  type: "check_result";
  replay: string;
  digest: string;
}

export interface Choose {
  type: "choose";
  seat: number;
  car?: string | null;
  color?: string | null;
  tyres?: "road" | "slick" | "rally" | null;
  team?: number | null;
  assist?: boolean | null;
}

export interface CircuitChoice {
  name: string;
  length: string;
  outline: Array<[number, number]>;
}

export interface Clocks {
  countdown: Array<number>;
  racing: Array<number>;
  round: Array<number>;
  view_x: Array<number>;
  view_y: Array<number>;
  followed: Array<number>;
  view_share: Array<number>;
}

export interface Configure {
  mode?: "race" | "duel" | "time_trial" | "free_roam";
  catch_up?: boolean;
  laps?: number;
  max_cars?: number;
  bots?: number;
  skill?: number;
  items?: boolean;
  moving?: boolean;
  tyres?: boolean;
  damage?: boolean;
  rubber_band?: boolean;
  coach?: boolean;
  reactions?: boolean;
  table?: string;
  route?: string;
  cup?: number;
  cup_tables?: Array<string>;
  teams?: 0 | 2 | 3 | 4;
  vote?: boolean;
  name?: string;
  auto_start?: boolean;
  private?: boolean;
  password?: string | null;
  type: "configure";
}

export interface CreatedRoom {
  code: string;
  socket: string;
  token: string;
}

export interface CreatedTournament {
  id: string;
  token: string;
}

export interface Credit {
  title: string | null;
  author: string | null;
}

export interface CupFinish {
  place: number;
  points: number;
}

export interface CupInfo {
  races: number;
  done: number;
  standings: Array<CupStanding>;
  teams: Array<TeamStanding>;
}

export interface CupRace {
  table: string;
  route: string;
  laps: number;
  place: number | null;
  replay: string | null;
}

export interface CupStanding {
  name: string;
  color: string;
  art: string;
  points: number;
  banned: boolean;
  person: number | null;
  team: number | null;
}

export interface Daily {
  date: string;
  table: string;
  title: string;
  blurb: string;
  best: DayBest | null;
  driven_on_the_day: boolean;
  streak: number | null;
  seconds_left: number;
  first_date: string;
}

export interface Day {
  date: string;
  table: string;
  title: string;
  blurb: string;
  best: DayBest | null;
  driven_on_the_day: boolean;
}

export interface DayBest {
  time: number;
  medal: "gold" | "silver" | "bronze" | null;
}

export interface DealTeams {
  type: "deal_teams";
}

export interface Difficulties {
  routes: Array<"gentle" | "easy" | "fair" | "hard" | "fierce">;
}

export interface Entrant {
  id: number;
  name: string;
  withdrawn: boolean;
}

export interface Erased {
  records: number;
  races: number;
  tournaments: number;
  rooms: number;
}

export interface Error {
  type: "error";
  code: "malformed" | "too_large" | "out_of_range" | "too_fast" | "version" | "join_first" | "already_joined" | "bad_name" | "bad_token" | "password" | "kicked" | "not_host" | "not_your_seat" | "wrong_moment" | "no_room" | "no_table" | "bad_table" | "no_replay" | "bad_replay" | "not_available" | "room_full" | "room_closed" | "replaced" | "busy" | "moved" | "forbidden" | "removed" | "not_found";
  message: string;
  key: string | null;
  args: Record<string, unknown>;
}

export interface Flash {
  type: "flash";
  seat: number;
}

export interface FoundTable {
  asked: string;
  version: TableVersion;
  table: SavedTable;
}

export interface FreeSeat {
  type: "free_seat";
  seat: number;
}

export interface Gaps {
  type: "gaps";
  gaps: Array<number | null>;
}

export interface GhostLap {
  kind: "best" | "record" | "medal" | "lap" | "challenge";
  name: string;
  time: number;
  poses: Array<number>;
  medal: "gold" | "silver" | "bronze" | null;
}

export interface Ghosts {
  type: "ghosts";
  racer: number;
  laps: Array<GhostLap>;
  medals: Medals | null;
  medal_lap: GhostLap | null;
}

export interface Guide {
  dashes: Array<[number, number, number]>;
  speeds: Array<number>;
}

export interface Heat {
  code: string;
  over: boolean;
  replay: string | null;
  can_run_again: boolean;
  places: number;
  drivers: Array<HeatDriver>;
}

export interface HeatDriver {
  id: number;
  name: string;
  withdrawn: boolean;
  place: number | null;
  finish_time: number | null;
  best_lap: number | null;
  points: number | null;
  stand_in: boolean;
  stand_in_share: number;
  assisted: boolean;
  art: string | null;
  color: string | null;
  through: boolean;
}

export interface HelpOffer {
  type: "help_offer";
  seat: number;
}

export interface Horn {
  type: "horn";
  seat: number;
}

export interface ImportedTable {
  table: Record<string, unknown> | null;
  source_length: number | null;
  notes: Array<string>;
  choices: Array<CircuitChoice>;
}

export interface Join {
  type: "join";
  version: number;
  name?: string;
  role?: "driver" | "spectator";
  token?: string | null;
  password?: string;
  device?: string | null;
  bot?: boolean;
  controller?: boolean | null;
  screen?: boolean;
  snapshots_per_second?: number;
  public_laps?: boolean;
}

export interface Kick {
  type: "kick";
  member: number;
}

export interface LapReport {
  type: "lap_report";
  lap: number;
  time: number;
  fault: "stand_in" | "carried" | "interrupted" | "helped" | "assisted" | null;
  standing_start: boolean;
  new_best: boolean;
  earlier_best: number | null;
  medal: "gold" | "silver" | "bronze" | null;
  new_medal: boolean;
  against: Target | null;
  beaten: boolean;
  stretches: Array<Stretch>;
  next: Target | null;
}

export interface LapSaved {
  type: "lap_saved";
  records: Array<NewRecord>;
}

export interface Laps {
  type: "laps";
  racers: Array<RacerLaps>;
  lap_record: number | null;
  closes_at: number | null;
  by_best_lap: Array<[number, number | null]>;
}

export interface Leave {
  type: "leave";
}

export interface LessonStatus {
  type: "lesson";
  steps: Array<StepProgress>;
  hint: "standing" | "stuck" | "off_road" | "wrong_way" | "missed" | "fell" | "missed_box" | "moved_on" | null;
  holds_item: boolean;
  racing: boolean;
}

export interface ListPeople {
  type: "list_people";
}

export interface ListedStandingRoom {
  mode: "race" | "duel" | "time_trial" | "free_roam";
  catch_up: boolean;
  laps: number;
  max_cars: number;
  bots: number;
  skill: number;
  items: boolean;
  moving: boolean;
  tyres: boolean;
  damage: boolean;
  rubber_band: boolean;
  coach: boolean;
  reactions: boolean;
  code: string;
  name: string;
  playlist: Array<string>;
  vote: boolean;
  message: string;
  countdown: number;
  from_settings: boolean;
}

export interface ListedTable {
  name: string;
  title: string;
  mine: boolean;
  id: string;
  author: string | null;
}

export interface ListedTournament {
  id: string;
  name: string;
  phase: "sign_up" | "racing" | "finished";
  entrants: number;
  champion: string | null;
  changed: number;
}

export interface LiveDriver {
  entrant: number;
  racer: number;
  place: number;
  color: string;
  finished: boolean;
  stand_in: boolean;
  may_go_on: boolean;
  through: boolean;
}

export interface LiveHeat {
  code: string;
  stage: "waiting" | "racing" | "finished";
  present: Array<number>;
  starts_in: number | null;
  lap: number | null;
  drivers: Array<LiveDriver>;
  margin: number | null;
  finishing: boolean;
}

export interface LiveHeats {
  heats: Array<LiveHeat>;
}

export interface Load {
  nodes: Array<NodeLoad>;
  silent: Array<string>;
  maintenance: string | null;
}

export interface LogEntry {
  id: number;
  at: number;
  act: string;
  detail: string;
}

export interface MedalGrid {
  routes: Array<RouteMedal>;
  complete: boolean;
}

export interface Medals {
  gold: number;
  silver: number;
  bronze: number;
}

export interface MemberInfo {
  id: number;
  name: string;
  role: "driver" | "spectator";
  connected: boolean;
  ready: boolean;
  seats: Array<number>;
  controller: boolean;
  idle: boolean;
}

export interface Moment {
  kind: "lead_change" | "comeback" | "item" | "jump" | "pile_up" | "photo_finish" | "round";
  from_tick: number;
  to_tick: number;
  racers: Array<number>;
  type: "moment";
  tick: number;
  value: number;
  item: string | null;
}

export interface NamedId {
  id: number;
  name: string;
}

export interface NewBan {
  room?: string | null;
  member?: number | null;
  by?: "device" | "address";
  address?: string | null;
  player?: string | null;
  name?: string;
  minutes?: number | null;
  reason?: string;
}

export interface NewChallenge {
  table: string;
  route?: string;
  car: string;
  name?: string;
  time?: number | null;
}

export interface NewRecord {
  racer: number;
  time: number;
  rank: number;
  public: boolean;
}

export interface NewRoom {
  mode?: "race" | "duel" | "time_trial" | "free_roam";
  catch_up?: boolean;
  laps?: number;
  max_cars?: number;
  bots?: number;
  skill?: number;
  items?: boolean;
  moving?: boolean;
  tyres?: boolean;
  damage?: boolean;
  rubber_band?: boolean;
  coach?: boolean;
  reactions?: boolean;
  table?: string;
  route?: string;
  cup?: number;
  cup_tables?: Array<string>;
  teams?: 0 | 2 | 3 | 4;
  vote?: boolean;
  name?: string;
  auto_start?: boolean;
  private?: boolean;
  password?: string | null;
}

export interface NewTournament {
  mode?: "race" | "duel" | "time_trial" | "free_roam";
  catch_up?: boolean;
  laps?: number;
  max_cars?: number;
  bots?: number;
  skill?: number;
  items?: boolean;
  moving?: boolean;
  tyres?: boolean;
  damage?: boolean;
  rubber_band?: boolean;
  coach?: boolean;
  reactions?: boolean;
  name: string;
  tables?: Array<string>;
  heat_size?: number;
  check_in_seconds?: number;
}

export interface NewTrial {
  table: string;
  route?: string;
  car?: string | null;
  ghost?: string;
}

export interface NodeLoad {
  node: string;
  rooms: number;
  races: number;
  sockets: number;
  clock_seconds: number;
  cpu_seconds: number;
  ticks: number;
  lateness_seconds: number;
  dropped_ticks: number;
}

export interface OpenRoom {
  code: string;
  name: string;
  node: string;
  table: string;
  mode: "race" | "duel" | "time_trial" | "free_roam";
  phase: "lobby" | "racing";
  private: boolean;
  watch: string;
  members: Array<Person>;
}

export interface OwnBest {
  board: string;
  table: string;
  route: string;
  car: string;
  time: number;
  rank: number;
  set_at: number;
  replay: string;
  racer: number;
  began: number;
  has_replay: boolean;
  public: boolean;
}

export interface OwnPerson {
  person: number;
  name: string;
  seat: number | null;
}

export interface OwnPlace {
  rank: number;
  time: number;
  public: boolean;
}

export interface OwnRace {
  race: PastRace;
  racer: number;
  has_replay: boolean;
}

export interface Part {
  name: string;
  shape: "circle" | "rect" | "ellipse";
  x: number;
  y: number;
  w: number;
  h: number;
  angle: number;
  color: string | null;
  label: string;
  loose: boolean;
}

export interface PassHost {
  type: "pass_host";
  member: number;
}

export interface PastRace {
  id: number;
  replay: string;
  table: string;
  route: string;
  mode: string;
  room: string;
  room_name: string;
  private: boolean;
  finished_at: number;
  standings: Array<Result>;
}

export interface Pause {
  type: "pause";
  seconds: number | null;
}

export interface People {
  type: "people";
  spectators: Array<NamedId>;
  bans: Array<NamedId>;
}

export interface Person {
  id: number;
  name: string;
  player: string;
  seats: Array<string>;
  connected: boolean;
  bot: boolean;
  address: string;
  has_device: boolean;
  ping_ms: number | null;
}

export interface Ping {
  type: "ping";
  id: number;
  active?: boolean;
  hidden?: boolean;
}

export interface PlayerHistory {
  player: string;
  races: Array<OwnRace>;
  bests: Array<OwnBest>;
}

export interface Pong {
  type: "pong";
  id: number;
  tick: number | null;
}

export interface PrivateLap {
  board: string;
  table: string;
  route: string;
  car: string;
  time: number;
  rank: number;
  set_at: number;
  replay: string;
  racer: number;
  began: number;
  has_replay: boolean;
  public: boolean;
  has_ghost: boolean;
  medal: "gold" | "silver" | "bronze" | null;
}

export interface ProblemInfo {
  severity: "error" | "warning";
  kind: string;
  message: string;
  x: number | null;
  y: number | null;
  route: string | null;
}

export interface PropInfo {
  kind: "patches" | "obstacles" | "ramps" | "pits" | "decals" | "bodies" | "set_pieces" | "item_boxes";
  part: Record<string, unknown>;
}

export interface Props {
  props: Array<PropInfo>;
}

export interface QuickMatch {
  code: string;
  socket: string;
  token: string | null;
}

export interface RaceInfo {
  type: "race";
  number: number;
  tick: number;
  table: string;
  route: string;
  mode: "race" | "duel" | "time_trial" | "free_roam";
  laps: number;
  racers: Array<RacerInfo>;
  setup: Record<string, unknown>;
  bodies: Array<BodyInfo>;
  drawn_by_lot: boolean;
}

export interface RaceOptions {
  mode: "race" | "duel" | "time_trial" | "free_roam";
  catch_up: boolean;
  laps: number;
  max_cars: number;
  bots: number;
  skill: number;
  items: boolean;
  moving: boolean;
  tyres: boolean;
  damage: boolean;
  rubber_band: boolean;
  coach: boolean;
  reactions: boolean;
}

export interface RaceWithPlayers {
  id: number;
  replay: string;
  table: string;
  route: string;
  mode: string;
  room: string;
  room_name: string;
  private: boolean;
  finished_at: number;
  standings: Array<Result>;
  players: Array<string | null>;
}

export interface RacerInfo {
  name: string;
  car: string;
  art: string;
  color: string;
  seat: number | null;
  person: number | null;
  team: number | null;
}

export interface RacerLaps {
  lap_times: Array<number>;
  finish_time: number | null;
  lap_starts: Array<number>;
  penalty: number;
  carried_laps: Array<number>;
}

export interface RankedLap {
  id: number;
  rank: number;
  name: string;
  color: string;
  time: number;
  replay: string;
  has_replay: boolean;
  racer: number;
  began: number;
  mine: boolean;
  set_at: number;
  car: string;
  has_ghost: boolean;
  medal: "gold" | "silver" | "bronze" | null;
}

export interface Ranking {
  drivers: number;
  entries: Array<RankedLap>;
  private_best: PrivateLap | null;
  medals: Medals | null;
  cars: Array<CarRecord>;
}

export interface Ready {
  type: "ready";
  ready?: boolean;
}

export interface RecordHolder {
  name: string;
  car: string;
  time: number;
  mine: boolean;
}

export interface RecordedCar {
  name: string;
  color: string;
  bot: boolean;
  place: number;
  finish_time: number | null;
  best_lap: number | null;
  points: number | null;
}

export interface RemoveMember {
  type: "remove_member";
  member: number;
}

export interface RemoveSeat {
  type: "remove_seat";
  seat: number;
}

export interface Rename {
  type: "rename";
  seat: number;
  name: string;
}

export interface ResetCup {
  type: "reset_cup";
}

export interface Respawn {
  type: "respawn";
  seat: number;
}

export interface Restart {
  type: "restart";
}

export interface RestartLap {
  type: "restart_lap";
  seat: number;
}

export interface Result {
  name: string;
  car: string;
  art: string;
  color: string;
  seat: number | null;
  person: number | null;
  team: number | null;
  racer: number;
  place: number;
  laps: number;
  finish_time: number | null;
  best_lap: number | null;
  points: number | null;
  medal: "gold" | "silver" | "bronze" | null;
  stand_in: number;
  penalty: number;
  bot: boolean;
  assisted: boolean;
}

export interface ResultFate {
  type: "result_fate";
  replay: string;
  digest: string;
  fate: "stored" | "waiting" | "lost";
}

export interface Results {
  type: "results";
  replay: string | null;
  tick: number;
  digest: string;
  standings: Array<Result>;
  teams: Array<TeamStanding>;
  provisional: boolean;
}

export interface RetiredBoard {
  id: string;
  entries: Array<BoardEntry>;
}

export interface RoomInfo {
  type: "room";
  code: string;
  phase: "lobby" | "racing";
  host: number | null;
  options: RoomOptions;
  members: Array<MemberInfo>;
  seats: Array<SeatInfo>;
  spectators: number;
  cup: CupInfo | null;
  founder: number | null;
  screens: number;
  shows_controllers: Array<number>;
  too_many_controllers: boolean;
  bots: Array<RacerInfo>;
  grid_size: number;
  queue: Array<number>;
  cannot_start: string | null;
  cannot_start_key: string | null;
  cannot_start_args: Record<string, unknown>;
  starts_in: number | null;
  ballot: Array<BallotChoice>;
  password_version: number;
  standing: boolean;
  message: string;
  tournament: string | null;
  takeover: TakeoverInfo | null;
  solo: "trial" | "lesson" | "cup" | null;
}

export interface RoomListing {
  mode: "race" | "duel" | "time_trial" | "free_roam";
  catch_up: boolean;
  laps: number;
  max_cars: number;
  bots: number;
  skill: number;
  items: boolean;
  moving: boolean;
  tyres: boolean;
  damage: boolean;
  rubber_band: boolean;
  coach: boolean;
  reactions: boolean;
  table: string;
  route: string;
  cup: number;
  cup_tables: Array<string>;
  teams: 0 | 2 | 3 | 4;
  vote: boolean;
  name: string;
  auto_start: boolean;
  private: boolean;
  locked: boolean;
  code: string;
  socket: string;
  phase: "lobby" | "racing";
  host: string | null;
  drivers: number;
  people: number;
  spectators: number;
  screens: number;
  starts_in: number | null;
  has_bans: boolean;
  turns_people_away: boolean;
  standing: boolean;
}

export interface RoomOptions {
  mode: "race" | "duel" | "time_trial" | "free_roam";
  catch_up: boolean;
  laps: number;
  max_cars: number;
  bots: number;
  skill: number;
  items: boolean;
  moving: boolean;
  tyres: boolean;
  damage: boolean;
  rubber_band: boolean;
  coach: boolean;
  reactions: boolean;
  table: string;
  route: string;
  cup: number;
  cup_tables: Array<string>;
  teams: 0 | 2 | 3 | 4;
  vote: boolean;
  name: string;
  auto_start: boolean;
  private: boolean;
  locked: boolean;
}

export interface Round {
  type: "round";
  round: number;
  points: Array<number>;
  lights: Array<number>;
  target: number;
  round_winner: number | null;
  champion: number | null;
}

export interface RoundToCome {
  title: string;
  table: string;
  heat_sizes: Array<number>;
}

export interface RouteMedal {
  table: string;
  route: string;
  table_title: string;
  route_title: string;
  difficulty: "gentle" | "easy" | "fair" | "hard" | "fierce" | null;
  medal: "gold" | "silver" | "bronze" | null;
  car: string | null;
  time: number | null;
}

export interface RouteRecord {
  table: string;
  route: string;
  record: RecordHolder | null;
  own: OwnPlace | null;
}

export interface RouteRecords {
  routes: Array<RouteRecord>;
}

export interface RouteSummary {
  name: string;
  title: string;
  open: boolean;
  length: number;
}

export interface Said {
  type: "said";
  member: number;
  phrase: "hello" | "good_luck" | "nice" | "sorry" | "again" | "wait" | "cheer" | "laugh" | "gasp";
}

export interface SaveResult {
  table: SavedTable;
  version: TableVersion;
  overtaken: TableVersion | null;
}

export interface Saved {
  type: "saved";
  replay: string;
  records: Array<NewRecord>;
  uncounted: Array<UncountedLap>;
  has_replay: boolean;
}

export interface SavedTable {
  name: string;
  title: string;
  number: number;
  saved_at: number;
  id: string;
  author: string | null;
  mine: boolean;
  listed: boolean;
  barred: boolean;
  deleted: boolean;
  credit: Credit | null;
}

export interface Say {
  type: "say";
  phrase: "hello" | "good_luck" | "nice" | "sorry" | "again" | "wait" | "cheer" | "laugh" | "gasp";
}

export interface Screening {
  table: TableDrawing;
  race: RaceInfo;
  view: [number, number] | null;
  round_limit: number | null;
  tapes: Array<CarTape>;
  clocks: Clocks;
  events: Array<[number, string, number | null, number]>;
  rounds: Array<[number, Round]>;
  laps: Array<RacerLaps>;
  places: Array<number>;
  penalties: Array<[number, number, number]>;
  forfeits: Array<[number, number]>;
  moments: Array<Moment>;
  body_changes: Array<number>;
}

export interface SeatInfo {
  seat: number;
  member: number;
  person: number;
  name: string;
  car: string;
  color: string;
  tyres: "road" | "slick" | "rally";
  guest: boolean;
  team: number | null;
  assist: boolean;
}

export interface SetSnapshotRate {
  type: "set_snapshot_rate";
  per_second: number;
}

export interface Site {
  public_url: string | null;
  uploads: boolean;
  lan_url: string | null;
  maintenance: string | null;
  recording: boolean;
}

export interface Skip {
  type: "skip";
  whole?: boolean;
}

export interface Split {
  type: "split";
  racer: number;
  sector: number;
  time: number;
  best: number | null;
}

export interface StandingRoom {
  mode?: "race" | "duel" | "time_trial" | "free_roam";
  catch_up?: boolean;
  laps?: number;
  max_cars?: number;
  bots?: number;
  skill?: number;
  items?: boolean;
  moving?: boolean;
  tyres?: boolean;
  damage?: boolean;
  rubber_band?: boolean;
  coach?: boolean;
  reactions?: boolean;
  code: string;
  name: string;
  playlist?: Array<string>;
  vote?: boolean;
  message?: string;
  countdown?: number;
}

export interface Start {
  type: "start";
}

export interface StepProgress {
  step: "go" | "steer" | "brake" | "slide" | "jump" | "item";
  state: "waiting" | "current" | "done" | "skipped";
}

export interface Stop {
  type: "stop";
}

export interface Stopped {
  type: "stopped";
  member: number;
}

export interface StoredRecord {
  id: number;
  name: string;
  player: string;
  table: string;
  route: string;
  car: string;
  time: number;
  replay: string;
}

export interface StoredUpload {
  name: string;
  title: string;
  created: number;
  size: number;
  listed: boolean;
  table: string | null;
  number: number;
  newest: boolean;
  author: string | null;
  player: string | null;
  barred: boolean;
}

export interface Stretch {
  points: Array<[number, number]>;
  gained: number;
}

export interface TableCheck {
  ok: boolean;
  problems: Array<ProblemInfo>;
  drawing: TableDrawing | null;
  bot_lap: number | null;
  cars: number | null;
}

export interface TableDrawing {
  centre: Array<[number, number]>;
  half_widths: Array<number>;
  banks: Array<number>;
  first: number;
  spacing: number;
  length: number;
  open: boolean;
  surfaces: Array<Band>;
  zones: Array<ZoneDrawing>;
  lines: Array<number>;
  name: string;
  title: string;
  route: string;
  half_width: number;
  shoulder: number;
  verge: number;
  checkpoints: number;
  timelines: Array<number>;
  branches: Array<BranchDrawing>;
  barriers: Array<Array<[number, number]>>;
  barrier_thickness: number;
  theme: string;
  edge: [number, number, number, number] | null;
  patches: Array<Part>;
  obstacles: Array<Part>;
  ramps: Array<Part>;
  pits: Array<Part>;
  decals: Array<Part>;
  bodies: Array<Part>;
  set_pieces: Array<Part>;
  item_boxes: Array<Part>;
}

export interface TableNames {
  names: Array<string>;
}

export interface TableSummary {
  name: string;
  title: string;
  blurb: string;
  routes: Array<RouteSummary>;
  cars: Array<CarClass>;
}

export interface TableVersion {
  name: string;
  title: string;
  number: number;
  saved_at: number;
}

export interface TakeoverInfo {
  replay: string;
  tick: number;
  time: number;
  row: number;
  cars: Array<RecordedCar>;
  seats: Array<number | null>;
}

export interface Target {
  ghost: string;
  kind: "best" | "record" | "medal" | "lap" | "challenge";
  time: number;
  medal: "gold" | "silver" | "bronze" | null;
  name: string;
}

export interface TeamStanding {
  team: number;
  points: number;
}

export interface TournamentRound {
  title: string;
  table: string;
  route: string;
  heats: Array<Heat>;
}

export interface TrialStatus {
  type: "trial";
  ghost: string;
  chasing: Target | null;
  gone: boolean;
  targets: Array<Target>;
  best: number | null;
  medal: "gold" | "silver" | "bronze" | null;
  recorded: boolean;
}

export interface Unban {
  type: "unban";
  ban: number;
}

export interface UncountedLap {
  racer: number;
  fault: "stand_in" | "carried" | "interrupted" | "helped" | "assisted";
}

export interface Uploaded {
  name: string;
}

export interface UseAsController {
  type: "use_as_controller";
  on?: boolean;
}

export interface UseItem {
  type: "use_item";
  seat: number;
}

export interface Vote {
  type: "vote";
  table: string;
  route?: string | null;
}

export interface Welcome {
  type: "welcome";
  token: string;
  seats: Array<number>;
  member: number;
  controller: boolean;
  password_version: number | null;
  extra_sockets: number;
  people: Array<OwnPerson>;
}

export interface ZoneDrawing {
  start: number;
  end: number;
  name: string;
  speed_limit: number | null;
  pit: boolean;
}

export type Request = Join | Attach | SetSnapshotRate | Leave | Ping | Configure | Start | Stop | Restart | Chase | Skip | ResetCup | DealTeams | Kick | Unban | FreeSeat | RemoveMember | ListPeople | Respawn | UseItem | RestartLap | Horn | Flash | Choose | Rename | RemoveSeat | AddSeat | Ready | UseAsController | PassHost | Vote | Say | CheckResult;

export type Notice = Welcome | Attached | RoomInfo | RaceInfo | Laps | Moment | Split | Round | Results | ResultFate | Saved | Ghosts | Gaps | TrialStatus | LapReport | LessonStatus | Pause | Pong | Error | People | Said | HelpOffer | Stopped | LapSaved | Announcement;
