import { plural, t } from "@lingui/core/macro";
import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { modeOf } from "../../../modes";
import type { Bracket, LiveHeat, RaceInfo } from "../../../net/protocol";
import { wakeSound } from "../../../sound/synth";
import { RacePane } from "../../race/RacePane";
import { ResumeCountdown } from "../../race/ResumeCountdown";
import { useScenery } from "../../useServerData";
import { linesInAColumn } from "../bracket/bracketLayout";
import { HeatLines, linesOf } from "../HeatLines";
import type { PlacedHeat } from "../heatWording";
import { rowsGoingThrough, rowsLastSaidThrough } from "./goingThrough";
import type { HeatWatcher, ShownHeat } from "./heatWatcher";
import { OtherHeats } from "./OtherHeats";

interface Props {
  bracket: Bracket;
  live: LiveHeat[];
  watcher: HeatWatcher;
  shown: ShownHeat;
  placed: PlacedHeat;
}

/** One heat as it is raced, and then its result, with the rest of its round beside it. */
export function LiveRacing({ bracket, live, watcher, shown, placed }: Props) {
  const { session, over } = shown;
  const race = useNamesFromBracket(session.race.value as RaceInfo, shown.live, placed);
  const scenery = useScenery(race, Boolean(race.setup.moving));
  const pause = session.pause.value;
  const hasOthers = placed.round.heats.length > 1;
  useEffect(wakeSound, []);
  // At a cut, the old picture stays underneath until the new one has been painted.
  const [drawnCode, setDrawnCode] = useState("");
  const lastPicture = useRef<VNode | null>(null);
  const picture = (
    <div class="panes" key={session.code}>
      <RacePane
        source={session}
        scenery={scenery}
        race={race}
        cameraTarget="director"
        named
        leading={false}
        audible={!over}
        ignoreSharedView
        onFollowed={() => setDrawnCode(session.code)}
        goingThrough={(snapshot) =>
          modeOf(race).against_clock
            ? rowsLastSaidThrough(shown.live)
            : rowsGoingThrough(shown.live, snapshot)
        }
        onSlowMotion={(playing) => {
          watcher.inSlowMotion = playing;
        }}
      />
    </div>
  );
  if (drawnCode === session.code) lastPicture.current = picture;
  return (
    <div class={hasOthers ? "live-racing with-other-heats" : "live-racing"}>
      <div class={pause ? "race watching paused" : "race watching"}>
        {[drawnCode !== session.code && lastPicture.current, picture]}
        {pause && <ResumeCountdown {...pause} />}
        {over && <HeatResult bracket={bracket} placed={placed} />}
      </div>
      {hasOthers && (
        <OtherHeats
          bracket={bracket}
          round={placed.round}
          shownCode={session.code}
          live={live}
          full={watcher.full.value}
          onPin={(code) => {
            watcher.pinned.value = code;
          }}
        />
      )}
    </div>
  );
}

/** A room names its cars once, and a name may be erased or blocked in the middle of the race. */
function useNamesFromBracket(race: RaceInfo, live: LiveHeat, { heat }: PlacedHeat): RaceInfo {
  const names = race.racers.map(({ name }, row) => {
    const entrant = live.drivers.find(({ racer }) => racer === row)?.entrant;
    return heat.drivers.find(({ id }) => id === entrant)?.name ?? name;
  });
  return useMemo(
    () => ({
      ...race,
      racers: race.racers.map((each, row) => ({ ...each, name: names[row] ?? "" })),
    }),
    [race, JSON.stringify(names)],
  );
}

/** It waits for the bracket, as a result counts only once it is stored. */
function HeatResult({ bracket, placed: { heat } }: Pick<Props, "bracket" | "placed">) {
  const lines = linesInAColumn(heat.drivers.length);
  const columns = Math.ceil(heat.drivers.length / lines);
  const count = heat.drivers.filter(({ through }) => through).length;
  return (
    <div class="heat-result" style={{ "--lines": lines, "--columns": columns }}>
      {heat.over ? (
        <section class="heat-card" aria-label={t`Result`}>
          <h3>{plural(count, { one: "One goes through", other: "# go through" })}</h3>
          <HeatLines lines={linesOf(bracket, heat)} you={bracket.you} />
        </section>
      ) : (
        <p class="hud-panel">{t`Waiting for the result…`}</p>
      )}
    </div>
  );
}
