// The server's refusals as sentences in the language that is shown.

import type { MessageDescriptor } from "@lingui/core";
import { msg } from "@lingui/core/macro";
import { isolated, language, translate } from "../i18n/i18n";
import type { Error as ErrorNotice, RoomInfo } from "../net/protocol";
import { ownValue } from "../ownValue";
import { dateAndTime } from "../ui/format";
import { REFUSALS } from "./refusalTexts";

type Code = ErrorNotice["code"];
type Refused = Pick<ErrorNotice, "code" | "message"> & Partial<Pick<ErrorNotice, "key" | "args">>;

/** The key of a refusal that the page makes itself, without asking the server. */
export const NOT_A_CODE = "not_a_code";

const BY_KEY: Record<string, MessageDescriptor> = {
  ...REFUSALS,
  [NOT_A_CODE]: msg`That is not a room's code, which has only letters and digits.`,
};

const MISUNDERSTOOD = msg`The server could not accept that.`;
const NOT_ALLOWED = msg`You are not allowed to do that.`;
const NOT_THERE = msg`The server does not have that.`;
const PUT_OUT = msg`You have been removed from the room.`;

/** For a refusal that has no key, or one from a newer server. */
const BY_CODE: Record<Code, MessageDescriptor> = {
  malformed: MISUNDERSTOOD,
  out_of_range: MISUNDERSTOOD,
  join_first: MISUNDERSTOOD,
  already_joined: MISUNDERSTOOD,
  too_large: msg`That is too large for this server.`,
  too_fast: msg`That is too much at once. Wait a little.`,
  version: msg`The server has been updated. Reload the page.`,
  bad_name: msg`That name cannot be used.`,
  bad_token: msg`This room no longer knows you. Join it again.`,
  password: REFUSALS.needs_password,
  kicked: PUT_OUT,
  removed: PUT_OUT,
  not_host: msg`Only the host can do that.`,
  not_your_seat: NOT_ALLOWED,
  forbidden: NOT_ALLOWED,
  wrong_moment: msg`That cannot be done just now.`,
  no_room: REFUSALS.no_room,
  no_table: REFUSALS.no_table,
  no_replay: REFUSALS.no_replay,
  not_found: NOT_THERE,
  bad_table: msg`That table cannot be used.`,
  bad_replay: msg`That file cannot be played as a replay.`,
  not_available: msg`That choice is not available.`,
  room_full: msg`There is no place left.`,
  room_closed: msg`The room has closed.`,
  replaced: REFUSALS.replaced,
  busy: msg`The server is busy. Try again soon.`,
  moved: REFUSALS.room_moving,
};

/** With these, only the English says what to mend, or holds an operator's own reason. */
const NEEDS_DETAIL: Code[] = [
  "malformed",
  "out_of_range",
  "too_large",
  "bad_table",
  "not_available",
  "forbidden",
];

/** The server writes it as 2030-01-31 18:00, in UTC, which the sentence names. */
function withBansEnd(args: Refused["args"]): Refused["args"] {
  const ms = Date.parse(`${String(args?.time).replace(" ", "T")}Z`);
  return Number.isNaN(ms) ? args : { ...args, time: dateAndTime(ms / 1000, "UTC") };
}

/** A refusal's `message`, with a capital and a full stop. */
export function englishSentence(message: string): string {
  return `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}

export function refusalText({ code, message, key, args }: Refused): string {
  const known = key && ownValue(BY_KEY, key);
  if (known) return translate(known, key.startsWith("banned_until") ? withBansEnd(args) : args);
  const english = englishSentence(message);
  if (language.value === "en") return english;
  const general = translate(ownValue(BY_CODE, code) ?? MISUNDERSTOOD);
  return NEEDS_DETAIL.includes(code) ? `${general} ${isolated(english)}` : general;
}

/** Why no race could start now. Null if one could. */
export function cannotStartText(room: RoomInfo): string | null {
  const { cannot_start: message, cannot_start_key: key, cannot_start_args: args } = room;
  return message ? refusalText({ code: "wrong_moment", message, key, args }) : null;
}
