import type { MessageDescriptor } from "@lingui/core";
import { msg, t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { translate } from "../../../i18n/i18n";
import { modeOf } from "../../../modes";
import type { RaceInfo, Result, Results, RoomInfo } from "../../../net/protocol";
import type { RoomSession } from "../../../net/roomSession";
import { personName } from "../../../serverText/names";
import { clockTime } from "../../format";
import { ReadyMark } from "../../lobby/DriverList";
import { Then, Verdict } from "../../takeover/ThenAndNow";
import { CarBadge } from "../../widgets/CarBadge";
import { HelpBadge } from "../../widgets/HelpBadge";
import { Medal } from "../../widgets/Medal";
import { StandIn } from "../../widgets/StandIn";
import { TeamBadge } from "../../widgets/TeamBadge";
import { TeamScores } from "./TeamScores";

/** A small screen leaves out a column of the class "minor". */
type Column = [
  heading: MessageDescriptor,
  cell: (result: Result) => ComponentChildren,
  className?: string,
];

const ROUNDS: Column = [
  msg({ message: "Rounds", comment: "A column: rounds won in a duel" }),
  ({ points }) => points,
];
const MEDAL: Column = [msg`Medal`, ({ medal }) => (medal ? <Medal medal={medal} /> : "–")];
const BEST_LAP: Column = [msg`Best lap`, ({ best_lap }) => clockTime(best_lap)];
const MINOR_BEST_LAP: Column = [BEST_LAP[0], BEST_LAP[1], "minor"];
const TIME: Column = [
  msg({ message: "Time", comment: "A column: how long the race took" }),
  ({ finish_time }) =>
    finish_time === null
      ? t({
          message: "Unfinished",
          comment: "In place of a time, for a car that did not finish. Short",
        })
      : clockTime(finish_time),
];

interface Props {
  session: RoomSession;
  room: RoomInfo;
  race: RaceInfo;
  results: Results;
  /** Sets the rows in tables of this many, side by side. */
  perColumn?: number;
}

/** The finishing order, with who is ready for the next race and who had help or a stand-in. */
export function ResultsTable({ session, room, race, results, perColumn }: Props) {
  const { standings, teams } = results;
  const size = perColumn ?? standings.length;
  const parts = standings.flatMap((_, n) => (n % size ? [] : [standings.slice(n, n + size)]));
  const duel = standings[0]?.points !== null;
  const trial = modeOf(race).against_clock;
  const { takeover } = room;
  const measure = duel ? "points" : trial ? "best_lap" : "finish_time";
  const score = { points: ROUNDS, best_lap: BEST_LAP, finish_time: TIME }[measure];
  const columns: Column[] = takeover
    ? [
        score,
        [
          msg({ message: "Then", comment: "A column: how the car did in the original race" }),
          (result) => <Then takeover={takeover} result={result} measure={measure} />,
        ],
      ]
    : trial
      ? [MEDAL, score]
      : duel || parts.length > 1
        ? [score]
        : [score, MINOR_BEST_LAP];
  const own = standings.filter(({ person }) => session.isOwn(person));
  const judged = own.length ? own : standings.filter(({ racer }) => racer === takeover?.row);
  const readySeats = room.members.flatMap(({ ready, seats }) => (ready ? seats : []));
  const isReady = ({ person }: Result) =>
    room.seats.some((each) => each.person === person && readySeats.includes(each.seat));
  const level = duel && new Set(standings.map(({ points }) => points)).size < standings.length;
  const unfinished = standings.filter(({ finish_time }) => finish_time === null).length;
  const yielded = !trial && standings.some(({ stand_in }) => stand_in > 0.5);
  const drove = standings.some(({ bot, stand_in }) => !bot && stand_in <= 0.5);
  const passedByUnfinished = standings.some(
    ({ finish_time }, n) => finish_time !== null && standings[n - 1]?.finish_time === null,
  );
  return (
    <>
      {takeover &&
        judged.map((result) => (
          <Verdict key={result.racer} takeover={takeover} result={result} measure={measure} />
        ))}
      <TeamScores teams={teams} label={t`Teams in this race`} />
      <div class="result-tables" style={{ "--lines": size }}>
        {parts.map((part, n) => (
          <table key={n}>
            <thead>
              <tr>
                <th scope="col">
                  {t({ message: "Place", comment: "A column: finishing position. Very short" })}
                </th>
                <th scope="col">{t`Driver`}</th>
                {columns.map(([heading, , className]) => (
                  <th key={heading.id} scope="col" class={className}>
                    {translate(heading)}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {part.map((result) => (
                <tr key={result.racer} class={session.isOwn(result.person) ? "mine" : ""}>
                  <td>{result.place}</td>
                  <td>
                    <span class="name-row">
                      <CarBadge color={result.color} row={result.racer} />
                      <TeamBadge team={result.team} />
                      <bdi>{personName(result.name)}</bdi>
                      <HelpBadge assisted={result.assisted} />
                      <StandIn share={result.stand_in} />
                      {result.bot && takeover?.cars[result.racer]?.bot === false && (
                        <span class="badge">
                          {t({
                            message: "Bot",
                            comment: "A small badge on a car that the computer drives",
                          })}
                        </span>
                      )}
                      {result.penalty > 0 && (
                        <span class="badge">{t`${{ seconds: result.penalty }} s penalty`}</span>
                      )}
                      {isReady(result) && <ReadyMark />}
                    </span>
                  </td>
                  {columns.map(([heading, cell, className]) => (
                    <td key={heading.id} class={className}>
                      {cell(result)}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        ))}
      </div>
      {standings.some(({ assisted }) => assisted) && (
        <p class="note">
          {t({
            message: "Help: steering help was on. A helped lap sets no record.",
            comment: "Explains the badge that says Help",
          })}
        </p>
      )}
      {yielded && drove && (
        <p class="note">{t`A car that a bot drove for most of the race goes behind those who drove.`}</p>
      )}
      {level && (
        <p class="note">{t`Level on rounds: whoever was further on at the end goes first.`}</p>
      )}
      {standings.some(({ penalty }) => penalty > 0) && (
        <p class="note">
          {t`Times include the seconds added for being carried.`}
          {passedByUnfinished && <> {t`Cars that would be home within those seconds go ahead.`}</>}
        </p>
      )}
      {!duel && !trial && unfinished > 1 && (
        <p class="note">{t`Unfinished cars are placed by how far they got.`}</p>
      )}
    </>
  );
}
