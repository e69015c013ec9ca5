import type { MessageDescriptor } from "@lingui/core";
import { msg, t } from "@lingui/core/macro";
import { translate } from "../../../i18n/i18n";
import { modeOf } from "../../../modes";
import type { NewRecord, RaceInfo, Results, UncountedLap } from "../../../net/protocol";
import type { RoomSession } from "../../../net/roomSession";
import { personName } from "../../../serverText/names";
import { clockTime } from "../../format";
import { replayLink } from "../../pageAddress";
import { RecordsLink } from "../../records/RecordsLink";
import { isDraft } from "../../uploadedTables";

const FAULTS: Record<UncountedLap["fault"], MessageDescriptor> = {
  stand_in: msg`Their fastest lap did not count: a bot drove some of it.`,
  carried: msg`Their fastest lap did not count: the car was carried back.`,
  interrupted: msg`Their fastest lap did not count: the server paused during it.`,
  helped: msg`Their fastest lap did not count: a slipstream, an item or a moving thing had a part in it.`,
  assisted: msg`Their fastest lap did not count: steering help was on.`,
};

interface Props {
  session: RoomSession;
  race: RaceInfo;
  results: Results;
}

/** Until the store has answered, it is taken that the race will have one. */
export function hasReplay(session: RoomSession, results: Results): boolean {
  const isLost = session.provisional.fateOf(results) === "lost";
  return Boolean(results.replay) && !isLost && session.saved.value?.has_replay !== false;
}

export function ReplayLink({ session, results }: Omit<Props, "race">) {
  if (!results.replay || !hasReplay(session, results)) return null;
  return (
    <a
      class="button"
      href={replayLink({ replay: results.replay })}
      target="_blank"
      rel="noopener"
    >{t`Watch the replay`}</a>
  );
}

/** Links to the replay and the boards. */
export function ReplayLinks({ session, race, results }: Props) {
  if (!results.replay) return null;
  return (
    <>
      <ReplayLink session={session} results={results} />
      {modeOf(race).laps && (
        <RecordsLink
          {...session.room.value?.options}
          table={race.table}
          route={race.route}
          car={race.racers[session.ownRows.value[0] ?? 0]?.car}
        />
      )}
    </>
  );
}

/** Says that a result is not yet safe in the server's store, or never will be. */
export function FateNote({ session, results }: Omit<Props, "race">) {
  const fate = session.provisional.fateOf(results);
  if (fate === "stored") return null;
  return (
    <p class="note fate" role="status">
      {fate === "waiting"
        ? t`Provisional: the server has not stored this result yet.`
        : t`The server could not keep this result. It is in no history or bracket.`}
    </p>
  );
}

function recordText(record: NewRecord, name: string): string {
  const [time, rank] = [clockTime(record.time), record.rank];
  if (!record.public)
    return t({ message: `${name} sets a best: ${time}`, comment: "A personal best lap" });
  return rank === 1
    ? t`${name} sets this car's record: ${time}`
    : t`${name} sets a best, number ${rank} on the board: ${time}`;
}

/** The records that the race set and, for this screen's own cars, why a lap set none. */
export function RecordNotes({ session, race, results }: Props) {
  const [saved, ownRows] = [session.saved.value, session.ownRows.value];
  if (!modeOf(race).laps) return null;
  if (!results.replay) {
    const why = session.room.value?.takeover
      ? t`A race that is taken over sets no records.`
      : isDraft(race.table)
        ? t`A test drive sets no records.`
        : t`This server keeps no records.`;
    return ownRows.length ? <p class="note">{why}</p> : null;
  }
  if (!saved) return null;

  const noteFor = (row: number, name: string): string => {
    const record = saved.records.find(({ racer }) => racer === row);
    const isOwn = ownRows.includes(row);
    const fault = isOwn && saved.uncounted.find(({ racer }) => racer === row)?.fault;
    if (record && (isOwn || (record.public && record.rank === 1))) {
      const feat = recordText(record, name);
      return fault ? `${feat} · ${translate(FAULTS[fault])}` : feat;
    }
    if (session.room.value?.solo) return ""; // a cup is not driven for records
    // The table of results already says that a helped lap sets no record.
    if (!isOwn || fault === "assisted") return "";
    if (fault) return [t`${name} set no record.`, translate(FAULTS[fault])].join(" ");
    const lapped = results.standings.find(({ racer }) => racer === row)?.laps;
    return lapped ? t`${name} has set a faster lap before.` : t`${name} finished no lap.`;
  };
  return (
    <>
      {race.racers.map(({ name }, row) => {
        const note = noteFor(row, personName(name));
        const isRecord = saved.records.some(({ racer }) => racer === row);
        return (
          note && (
            <p key={row} class={isRecord ? "note mine" : "note"}>
              {note}
            </p>
          )
        );
      })}
    </>
  );
}
