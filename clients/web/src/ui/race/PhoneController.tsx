import { modeOf } from "../../modes";
import type { RaceInfo, RacerInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { ordinalSuffix, pluralise } from "../format";
import { NoScreenWarning } from "../room/NoScreenWarning";
import { CarPicture } from "../widgets/CarPicture";
import { warningFor } from "./hud/Hud";
import { useNewestSnapshot } from "./useNewestSnapshot";

const GO_SECONDS = 1;

interface Props {
  session: RoomSession;
  race: RaceInfo;
  row: number;
}

/** What a phone shows when it is only a controller: its car, the countdown, its lap and place. */
export function PhoneController({ session, race, row }: Props) {
  const { name, art, color } = race.racers[row] as RacerInfo;
  const [snapshot, mode] = [useNewestSnapshot(session), modeOf(race)];
  const racer = snapshot?.racers[row];
  const lap = Math.min((session.laps.value?.racers[row]?.lap_times.length ?? 0) + 1, race.laps);
  const rounds = session.round.value?.points[row];
  const start =
    snapshot?.phase === "countdown"
      ? Math.ceil(snapshot.countdown)
      : snapshot && snapshot.time < GO_SECONDS && "GO!";
  return (
    <div class="controller" style={{ background: `linear-gradient(${color}66, transparent 70%)` }}>
      <h1 class="name-row">
        <CarPicture art={art} color={color} />
        <bdi>{name}</bdi>
      </h1>
      <div class="row">
        {start ? (
          <p class="place countdown" role="timer" aria-label="Countdown">
            {start}
          </p>
        ) : (
          racer &&
          mode.ends &&
          !mode.against_clock && (
            <p class="place">
              {racer.place}
              <sup>{ordinalSuffix(racer.place)}</sup>
            </p>
          )
        )}
        {mode.laps && !start && (
          <p class="lap">
            Lap <b>{lap}</b>/{race.laps}
          </p>
        )}
        {rounds !== undefined && <p class="lap">{pluralise(rounds, "round")} won</p>}
      </div>
      <NoScreenWarning session={session} />
      {racer && snapshot?.phase === "racing" && (
        <p class="urgent">{racer.finished ? "Finished!" : warningFor(racer, race)}</p>
      )}
    </div>
  );
}
