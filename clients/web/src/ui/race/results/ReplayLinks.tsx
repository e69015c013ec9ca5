import { modeOf } from "../../../modes";
import type { NewRecord, RaceInfo, Results, UncountedLap } from "../../../net/protocol";
import type { RoomSession } from "../../../net/roomSession";
import { clockTime } from "../../format";
import { replayLink } from "../../pageAddress";
import { RecordsLink } from "../../records/RecordsLink";
import { isDraft } from "../../uploadedTables";

const FAULTS: Record<UncountedLap["fault"], string> = {
  stand_in: "a bot drove some of it",
  carried: "the car was carried back",
  interrupted: "the server paused during it",
  helped: "a slipstream, an item or a moving thing had a part in it",
  assisted: "steering help was on",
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
    <a class="button" href={replayLink({ replay: results.replay })} target="_blank" rel="noopener">
      Watch the replay
    </a>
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
        ? "Provisional: the server has not stored this result yet."
        : "The server could not keep this result. It is in no history or bracket."}
    </p>
  );
}

function featOf(record: NewRecord): string {
  if (!record.public) return "a best";
  return record.rank === 1 ? "this car's record" : `a best, number ${record.rank} on the board`;
}

/** The records that the race set and, for this screen's own cars, why a lap set none. */
export function RecordNotes({ session, race, results }: Props) {
  const [saved, ownRows] = [session.saved.value, session.ownRows.value];
  if (!modeOf(race).laps) return null;
  if (!results.replay) {
    const why = session.room.value?.takeover
      ? "A race that is taken over sets"
      : isDraft(race.table)
        ? "A test drive sets"
        : "This server keeps";
    return ownRows.length ? <p class="note">{why} no records.</p> : null;
  }
  if (!saved) return null;

  const noteFor = (row: number): string => {
    const record = saved.records.find(({ racer }) => racer === row);
    const isOwn = ownRows.includes(row);
    const fault = isOwn && saved.uncounted.find(({ racer }) => racer === row)?.fault;
    if (record && (isOwn || (record.public && record.rank === 1))) {
      const faster = fault ? `. Their fastest lap did not count: ${FAULTS[fault]}.` : "";
      return `sets ${featOf(record)}: ${clockTime(record.time)}${faster}`;
    }
    if (session.room.value?.solo) return ""; // a cup is not driven for records
    // The table of results already says that a helped lap sets no record.
    if (!isOwn || fault === "assisted") return "";
    if (fault) return `set no record with their fastest lap: ${FAULTS[fault]}.`;
    const lapped = results.standings.find(({ racer }) => racer === row)?.laps;
    return lapped ? "has set a faster lap before." : "finished no lap.";
  };
  return (
    <>
      {race.racers.map(({ name }, row) => {
        const note = noteFor(row);
        const isRecord = saved.records.some(({ racer }) => racer === row);
        return (
          note && (
            <p key={row} class={isRecord ? "note mine" : "note"}>
              <bdi>{name}</bdi> {note}
            </p>
          )
        );
      })}
    </>
  );
}
