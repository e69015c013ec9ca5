import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { modeOf } from "../modes";
import type { RaceInfo } from "../net/protocol";
import type { RoomSession } from "../net/roomSession";
import { warningFor } from "../ui/race/hud/warnings";
import { choosingButtons } from "./carOrMenus";
import { RaceNews, resultNews, type Standing } from "./raceNews";

const LOOK_MS = 100;

interface Props {
  session: RoomSession;
  race: RaceInfo;
}

function standingOf({ session, race }: Props): Standing | undefined {
  const [snapshot, [row = -1], mode] = [session.frames.newest, session.myRows.peek(), modeOf(race)];
  if (!snapshot) return undefined;
  const racer = snapshot.racers[row];
  const lapsDone = session.laps.peek()?.racers[row]?.lap_times.length ?? 0;
  const placed = mode.ends && !mode.against_clock && race.racers.length > 1;
  return {
    countdown: snapshot.phase === "countdown" ? Math.max(Math.ceil(snapshot.countdown), 1) : 0,
    place: racer && placed ? racer.place : null,
    lap: racer && mode.laps ? Math.min(lapsDone + 1, race.laps) : null,
    finished: Boolean(racer?.finished),
    warning: racer ? warningFor(racer, race, snapshot.tick) : "",
  };
}

/** Tells a screen reader the countdown, how this screen's first car is doing, and the result. */
export function RaceAnnouncer({ session, race }: Props) {
  const [said, say] = useState({ text: "", atMs: 0 });
  const results = session.results.value;
  useEffect(() => {
    const news = new RaceNews(race.racers.length, race.laps);
    const timer = setInterval(() => {
      if (results) clearInterval(timer);
      const [standing, atMs] = [standingOf({ session, race }), performance.now()];
      const text = results
        ? resultNews(race, results, session.ownRows.peek()[0]).join(" ")
        : standing && news.next(standing, atMs);
      if (text) say({ text, atMs });
    }, LOOK_MS);
    return () => clearInterval(timer);
  }, [session, race.number, Boolean(results)]);
  return (
    <div class="race-announcer" aria-live="polite">
      {/* A new element each time, so that the same words are spoken again. */}
      <p key={said.atMs} class="only-spoken">
        {said.text}
      </p>
      {choosingButtons.value && (
        <p class="toast">{t`Choose a button with the arrows, or go back to drive on.`}</p>
      )}
    </div>
  );
}
