import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { last } from "../../../arrays";
import { Listeners } from "../../../listeners";
import type { Bracket, LiveHeat } from "../../../net/protocol";
import { useRequest } from "../../useQueries";
import { fetchLiveHeats } from "../tournamentApi";
import { HeatWatcher } from "./heatWatcher";

const REFRESH_MS = 2000;
const UPDATE_MS = 250;

/** How the newest round's heats stand. Their waits count down between the server's answers. */
export function useLiveHeats({ id, phase, rounds }: Bracket): LiveHeat[] {
  const isOn = phase === "racing";
  const ask = async () => (isOn ? await fetchLiveHeats(id) : []);
  const { value } = useRequest(["live-heats", id, isOn], ask, isOn ? REFRESH_MS : undefined);
  const [aged, setAged] = useState<typeof value>();
  useEffect(() => {
    const isCounting = value?.some(({ starts_in }) => starts_in !== null);
    const timer = isCounting ? setTimeout(() => setAged(value), REFRESH_MS / 2) : undefined;
    return () => clearTimeout(timer);
  }, [value]);
  const open = last(rounds)?.heats.flatMap(({ code, over }) => (over ? [] : [code])) ?? [];
  const passed = aged === value ? REFRESH_MS / 2000 : 0;
  return useMemo(
    () =>
      (value ?? [])
        .filter(({ code }) => open.includes(code))
        .map((heat) => ({
          ...heat,
          starts_in: heat.starts_in && Math.max(heat.starts_in - passed, 1),
        })),
    [value, passed, open.join()],
  );
}

/** It holds no socket unless it is `wanted`. */
export function useHeatWatcher(heats: LiveHeat[], wanted: boolean): HeatWatcher {
  const watcher = useMemo(() => new HeatWatcher(), []);
  const newest = useRef(heats);
  newest.current = heats;
  useEffect(() => {
    if (!wanted) return;
    const listeners = new Listeners();
    listeners.every(UPDATE_MS, () => watcher.update(newest.current, performance.now()));
    // A spectator who only drops out keeps a place in the room for a while.
    listeners.add(window, "pagehide", () => watcher.stop());
    return () => {
      listeners.removeAll();
      watcher.stop();
    };
  }, [watcher, wanted]);
  return watcher;
}
