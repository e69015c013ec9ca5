import { useEffect, useState } from "preact/hooks";
import { modeOf } from "../../../modes";
import { errorMessage } from "../../../net/httpApi";
import type { RaceInfo, Results, RoomInfo } from "../../../net/protocol";
import type { RoomSession } from "../../../net/roomSession";
import { REEL_SECONDS } from "../../../playback/passages";
import { address } from "../../pageAddress";
import { isCheapToFetch, reelCostOf } from "../../replay/reelCost";
import { type LoadedReplay, useLoadedReplay } from "../../replay/useLoadedReplay";
import { hasReplay } from "./ReplayLinks";

/**
 * Unasked, a reel is not fetched until a photo finish has had its chance to replace the results. It
 * then waits until the podium has been seen, and is not played if it comes late.
 */
const STAGE_MS = { early: 1500, due: 4000, late: 12_000 };
/** The time that the finish alone takes. With less before the next race, no reel starts by itself. */
const SHORTEST_SECONDS = 5;

/** A race that has ended, and the screen that shows its results. */
export interface ShownResults {
  session: RoomSession;
  room: RoomInfo;
  race: RaceInfo;
  results: Results;
  isTv: boolean;
}

/** The reel on a results screen. */
export interface ResultsReel {
  /** Whether the race has a replay to make it from, or soon will. */
  offered: boolean;
  /** Set while it is to be played. */
  playing?: LoadedReplay & { seconds: number };
  isFetching: boolean;
  hasPlayed: boolean;
  toggle(): void;
}

/** Plays the reel by itself on a TV or a watch link, where that is cheap, and for anyone who asks. */
export function useResultsReel({ session, room, race, results, isTv }: ShownResults): ResultsReel {
  const [wish, setWish] = useState<"none" | "automatic" | "asked" | "closed">(() => {
    const isCheap = isCheapToFetch(reelCostOf(race, results, room), address.peek().tv);
    // After a heat, the tournament's page has the next one to show.
    return isTv && isCheap && !room.tournament && !document.hidden ? "automatic" : "none";
  });
  const [stage, setStage] = useState<keyof typeof STAGE_MS>();
  const [playing, setPlaying] = useState<ResultsReel["playing"]>();
  const [fetched, setFetched] = useState<string>();
  const { value, error, refresh } = useLoadedReplay(fetched);
  const offered = hasReplay(session, results) && modeOf(race).ends;
  const available = offered && session.saved.value !== null;
  const seconds = Math.min((room.starts_in ?? Infinity) - 1, REEL_SECONDS);
  const isWanted =
    wish === "asked" || (wish === "automatic" && stage !== undefined && stage !== "late");
  const isDue = wish === "asked" || (stage === "due" && seconds >= SHORTEST_SECONDS);

  useEffect(() => {
    const timers = Object.entries(STAGE_MS).map(([name, ms]) => setTimeout(setStage, ms, name));
    return () => timers.forEach(clearTimeout);
  }, []);
  useEffect(() => {
    if (available && isWanted) setFetched(results.replay ?? undefined);
  }, [available, isWanted]);
  useEffect(() => {
    if (value && isWanted && isDue) setPlaying((now) => now ?? { ...value, seconds });
  }, [value, isWanted, isDue]);
  useEffect(() => {
    if (!error) return;
    if (wish === "asked") session.toast.value = { text: () => errorMessage(error) };
    setWish("none");
  }, [error]);

  return {
    offered,
    playing,
    isFetching: offered && wish === "asked" && !playing,
    hasPlayed: wish === "closed",
    toggle() {
      if (error) refresh();
      setWish(playing ? "closed" : "asked");
      setPlaying(undefined);
    },
  };
}
