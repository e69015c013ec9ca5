import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { followCamera, leaderOf, tableCamera, viewCamera } from "../../draw/camera";
import type { RaceInfo } from "../../net/protocol";
import type { Session } from "../../net/session";
import type { Snapshot } from "../../net/wire";
import { RaceSound } from "../../sound/race";
import { useScenery } from "../useLoaded";
import { Hud, type Shown } from "./Hud";
import { RaceCanvas, type Show } from "./RaceCanvas";

const HUD_EVERY_MS = 90;

/** A grid row to follow, or else the leader or the whole table. */
export type Subject = number | "leader" | "table";

interface Props {
  session: Session;
  race: RaceInfo;
  subject: Subject;
  leading: boolean;
  /** Of a split screen's panes, only one makes sound. */
  audible: boolean;
}

/** One picture of the race, with its HUD. */
export function Pane({ session, race, subject, leading, audible }: Props) {
  const scenery = useScenery(race.table);
  const shown = useSignal<Shown | null>(null);
  const myRows = session.myRows.value;
  const sound = useMemo(() => new RaceSound(), []);
  useEffect(() => () => sound.stop(), [sound]);

  const show = useMemo((): Show | null => {
    if (!scenery) return null;
    const rowOf = (moment: Snapshot) =>
      typeof subject === "number" ? subject : (moment.view?.followed ?? leaderOf(moment));
    let shownAtMs = 0;
    return {
      scenery,
      cast: { racers: race.racers, myRows, tags: true },
      camera({ view }) {
        if (subject === "table") return tableCamera(scenery.bounds);
        return view ? viewCamera(view.half_w, view.half_h) : followCamera(rowOf);
      },
      momentAt: (nowMs) => session.feed.at(nowMs, leading),
      drawn(moment, spots, nowMs) {
        if (nowMs - shownAtMs < HUD_EVERY_MS && !moment.events.length) return;
        shownAtMs = nowMs;
        shown.value = { moment, spots, row: rowOf(moment) };
        if (audible) sound.hear(moment, rowOf(moment));
      },
    };
  }, [scenery, race, myRows, session, shown, sound, subject, leading, audible]);

  return (
    <div class="pane">
      {show && <RaceCanvas show={show} />}
      {show && <Hud session={session} race={race} road={show.scenery.road} shown={shown} />}
    </div>
  );
}
