import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { chaseCamera, followCamera, leaderOf, tableCamera, viewCamera } from "../../draw/camera";
import type { Scenery } from "../../draw/scenery";
import { type Broadcast, lapBegan } from "../../net/broadcast";
import type { RaceInfo } from "../../net/protocol";
import { ghostAt } from "../../net/tape";
import type { Snapshot } from "../../net/wire";
import { chaseOn, guideOn } from "../../options";
import { RaceSound } from "../../sound/race";
import { useGuide } from "../useLoaded";
import { Hud, type Shown } from "./Hud";
import { RaceCanvas, type Show } from "./RaceCanvas";

const HUD_EVERY_MS = 90;

/** A grid row to follow, or else the leader or the whole table. */
export type Subject = number | "leader" | "table";

interface Props {
  source: Broadcast;
  scenery: Scenery | null;
  race: RaceInfo;
  subject: Subject;
  leading: boolean;
  /** Of a split screen's panes, only one makes sound. */
  audible: boolean;
  /** Whether a chosen car is followed even in a race that had one view for all. */
  roving?: boolean;
}

/** One picture of the race, with its HUD. */
export function Pane({ source, scenery, race, subject, leading, audible, roving }: Props) {
  const shown = useSignal<Shown | null>(null);
  const myRows = source.myRows.value;
  const driven = typeof subject === "number" && myRows.includes(subject) ? subject : myRows[0];
  const [car, tyres] = [race.racers[driven ?? -1]?.car, race.setup.tyres as string[] | undefined];
  const guide = guideOn.value && car ? useGuide(race, car, tyres?.[driven ?? -1]) : null;
  const chase = chaseOn.value;
  const sound = useMemo(() => new RaceSound(), []);
  useEffect(() => () => sound.stop(), [sound]);

  const show = useMemo((): Show | null => {
    if (!scenery) return null;
    const rowOf = (moment: Snapshot) =>
      typeof subject === "number" ? subject : (moment.view?.followed ?? leaderOf(moment));
    let shownAtMs = 0;
    return {
      scenery,
      cast: { racers: race.racers, myRows, tags: true, guide },
      camera({ view }) {
        if (subject === "table") return tableCamera(scenery.bounds);
        if (view && !(roving && typeof subject === "number"))
          return viewCamera(view.half_w, view.half_h);
        const mine = typeof subject === "number" && myRows.includes(subject);
        return chase && mine ? chaseCamera(subject, scenery.road) : followCamera(rowOf);
      },
      momentAt: (nowMs) => source.feed.at(nowMs, leading),
      phantoms(moment) {
        const row = rowOf(moment);
        const time = moment.time - lapBegan(source.laps.peek(), row);
        const laps = moment.racers[row]?.finished ? [] : (source.ghosts?.peek()[row]?.laps ?? []);
        return laps.flatMap((lap) => {
          const pose = ghostAt(lap, time);
          return pose ? [{ ...pose, kind: lap.kind, art: race.racers[row]?.art ?? "" }] : [];
        });
      },
      drawn(moment, spots, nowMs) {
        if (nowMs - shownAtMs < HUD_EVERY_MS && !moment.events.length) return;
        shownAtMs = nowMs;
        const moving = moment.tick !== shown.peek()?.moment.tick;
        shown.value = { moment, spots, row: rowOf(moment) };
        if (audible && moving) sound.hear(moment, rowOf(moment));
      },
    };
  }, [
    scenery,
    race,
    myRows,
    source,
    shown,
    sound,
    subject,
    leading,
    audible,
    guide,
    chase,
    roving,
  ]);

  return (
    <div class={subject === "table" ? "pane whole" : "pane"}>
      {show && <RaceCanvas show={show} />}
      {show && <Hud source={source} race={race} roads={show.scenery.roads} shown={shown} />}
    </div>
  );
}
