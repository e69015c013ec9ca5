import { type Signal, useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { followCamera, leaderOf, viewCamera } from "../../draw/camera";
import type { Point } from "../../maths";
import type { RaceInfo } from "../../net/protocol";
import type { Session } from "../../net/session";
import type { Snapshot } from "../../net/wire";
import { RaceSound } from "../../sound/race";
import { useScenery } from "../useLoaded";
import type { Show } from "./RaceCanvas";

const HUD_EVERY_MS = 90;

/** A recent frame, for the HUD, which need not change as often as the canvas. */
export interface Shown {
  moment: Snapshot;
  /** The car that this screen is about. */
  row: number;
  spots: Point[];
}

export function useShow(session: Session, race: RaceInfo): [Show | null, Signal<Shown | null>] {
  const scenery = useScenery(race.table);
  const shown = useSignal<Shown | null>(null);
  const myRows = session.myRows.value;
  const sound = useMemo(() => new RaceSound(), []);
  useEffect(() => () => sound.stop(), [sound]);

  const show = useMemo((): Show | null => {
    if (!scenery) return null;
    const subject = (moment: Snapshot) => myRows[0] ?? moment.view?.followed ?? leaderOf(moment);
    let shownAtMs = 0;
    return {
      scenery,
      cast: { racers: race.racers, myRows, tags: true },
      camera: ({ view }) => (view ? viewCamera(view.half_w, view.half_h) : followCamera(subject)),
      momentAt: (nowMs) => session.timeline.at(nowMs),
      drawn(moment, spots, nowMs) {
        if (nowMs - shownAtMs < HUD_EVERY_MS && !moment.events.length) return;
        shownAtMs = nowMs;
        shown.value = { moment, spots, row: subject(moment) };
        sound.hear(moment, subject(moment));
      },
    };
  }, [scenery, race, myRows, session, shown, sound]);
  return [show, shown];
}
