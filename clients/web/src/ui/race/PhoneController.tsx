import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { modeOf } from "../../modes";
import type { RaceInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import type { Snapshot } from "../../net/wireFormat";
import { personName } from "../../serverText/names";
import { NoScreenWarning } from "../room/NoScreenWarning";
import { HelpToggle } from "../settings/HelpToggle";
import { TouchLayoutPicker } from "../settings/TouchLayoutPicker";
import { CarBadge } from "../widgets/CarBadge";
import { TeamBadge } from "../widgets/TeamBadge";
import { Place } from "./hud/Place";
import { warningFor } from "./hud/warnings";
import { NextTurn } from "./NextTurn";
import { ResumeCountdown } from "./ResumeCountdown";
import { useNewestSnapshot } from "./useNewestSnapshot";

const GO_SECONDS = 1;

interface Props {
  session: RoomSession;
  race: RaceInfo;
  /** -1 if its seat has no car in this race. */
  row: number;
}

/** What a phone shows when it is only a controller: which car is its own, and how that is doing. */
export function PhoneController({ session, race, row }: Props) {
  const snapshot = useNewestSnapshot(session);
  const driver = race.racers[row] ?? session.mySeats.value[0];
  if (!driver) return null;
  const { name, color, team } = driver;
  return (
    <div
      class={row < 0 ? "controller waiting" : "controller"}
      style={{ background: `linear-gradient(${color}66, transparent 70%)` }}
    >
      <div class="own-car">
        <CarBadge color={color} />
        <div>
          <h1>
            <bdi>{personName(name)}</bdi>
          </h1>
          {team !== null && <TeamBadge team={team} named />}
        </div>
      </div>
      <div class="progress">
        {session.pause.value ? (
          <ResumeCountdown {...session.pause.value} />
        ) : row < 0 ? (
          <p class="next-turn">
            <b>{t`You have no car in this race.`}</b>
            <NextTurn session={session} race={race} />
          </p>
        ) : (
          snapshot && <Progress session={session} race={race} row={row} snapshot={snapshot} />
        )}
      </div>
      <div class={session.help.offers.value.length ? "choices under-offer" : "choices"}>
        <HelpToggle session={session} />
        <TouchLayoutPicker />
      </div>
    </div>
  );
}

function Progress({ session, race, row, snapshot }: Props & { snapshot: Snapshot }) {
  const [racer, mode] = [snapshot.racers[row], modeOf(race)];
  if (!racer) return null;
  const lap = Math.min((session.laps.value?.racers[row]?.lap_times.length ?? 0) + 1, race.laps);
  const lapCount = race.laps;
  const rounds = session.round.value?.points[row];
  const start =
    snapshot.phase === "countdown"
      ? Math.ceil(snapshot.countdown)
      : snapshot.time < GO_SECONDS &&
        t({ message: "GO!", comment: "The start signal. As short as can be" });
  const placed = mode.ends && !mode.against_clock;
  const warning =
    snapshot.phase === "racing" &&
    (racer.finished
      ? t({ message: "Finished!", comment: "To a driver who has crossed the finish line" })
      : warningFor(racer, race, snapshot.tick));
  return (
    <>
      <div class="row">
        {start ? (
          <p class="place countdown" role="timer" aria-label={t`Countdown`}>
            {start}
          </p>
        ) : (
          placed && <Place place={racer.place} />
        )}
        {!start && (
          <div>
            {placed && (
              <p class="secondary-text">
                {t({
                  message: `of ${{ cars: race.racers.length }}`,
                  comment: "Beside a large place such as 3rd: out of how many cars",
                })}
              </p>
            )}
            {mode.laps && (
              <p class="lap">
                <Trans comment="The lap being driven, and how many there are">
                  Lap <b>{lap}</b>/{lapCount}
                </Trans>
              </p>
            )}
            {rounds !== undefined && (
              <p class="lap">{plural(rounds, { one: "# round won", other: "# rounds won" })}</p>
            )}
          </div>
        )}
      </div>
      <div class="news">
        {!session.room.value?.shows_controllers.length ? (
          <NoScreenWarning session={session} />
        ) : warning ? (
          <p class="urgent">{warning}</p>
        ) : (
          placed && !start && <Rivals race={race} snapshot={snapshot} place={racer.place} />
        )}
      </div>
    </>
  );
}

/** The cars one place ahead and one behind, by the numbers that they bear on the TV. */
function Rivals({ race, snapshot, place }: { race: RaceInfo; snapshot: Snapshot; place: number }) {
  const rivalIn = (place: number) =>
    race.racers[snapshot.racers.findIndex((racer) => racer.place === place)];
  const rivals = [
    {
      where: t({ message: "Ahead", comment: "Labels the car one place ahead. One short word" }),
      rival: rivalIn(place - 1),
    },
    {
      where: t({ message: "Behind", comment: "Labels the car one place behind. One short word" }),
      rival: rivalIn(place + 1),
    },
  ];
  return (
    <ul class="rivals">
      {rivals.map(
        ({ where, rival }) =>
          rival && (
            <li key={where}>
              <span class="secondary-text">{where}</span>
              <CarBadge color={rival.color} />
              <bdi>{personName(rival.name)}</bdi>
            </li>
          ),
      )}
    </ul>
  );
}
