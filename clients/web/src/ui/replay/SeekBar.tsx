import { t } from "@lingui/core/macro";
import { useComputed } from "@preact/signals";
import { useRef } from "preact/hooks";
import { type Moment, TICKS_PER_SECOND } from "../../net/protocol";
import type { ReplayPlayer } from "../../playback/replayPlayer";
import { clockTime } from "../format";
import { momentText, momentTitle } from "../race/momentWording";
import { useElementSize } from "../useElementSize";
import type { ReplayView } from "./replayView";

const LEAST_PX_BETWEEN_PINS = 20;

/** Those that get a pin, which are the best that fit. The rest are marked by a dot. */
export function pinnedMoments(bestFirst: Moment[], leastTicksApart: number): Moment[] {
  const pinned: Moment[] = [];
  for (const moment of bestFirst)
    if (pinned.every(({ tick }) => Math.abs(tick - moment.tick) >= leastTicksApart))
      pinned.push(moment);
  return pinned;
}

/** The slider and the clock, with a mark over the slider for each of the race's moments. */
export function SeekBar({ view }: { view: ReplayView }) {
  const { player } = view;
  const { race, moments: bestFirst } = player.data;
  const marks = useRef<HTMLDivElement>(null);
  const ticksPerPx = player.lengthTicks / useElementSize(marks).width;
  const pinned = pinnedMoments(bestFirst, LEAST_PX_BETWEEN_PINS * ticksPerPx);
  return (
    <div class="seek-bar" dir="ltr">
      <div class="seek-track">
        <Slider view={view} />
        <div class="moment-marks" ref={marks}>
          {player.allMoments.map((moment, n) => {
            const name = `${momentTitle(moment)}: ${momentText(moment, race)}`;
            const isPinned = pinned.includes(moment);
            return (
              <button
                key={n}
                type="button"
                class={`moment-mark ${moment.kind}${isPinned ? "" : " crowded"}`}
                style={{
                  left: `${(100 * moment.tick) / player.lengthTicks}%`,
                  zIndex: Number(isPinned),
                }}
                title={name}
                aria-label={name}
                aria-current={moment === view.featured.value}
                onClick={() => view.jumpTo(moment)}
              />
            );
          })}
        </div>
      </div>
      <Clock player={player} />
    </div>
  );
}

function Slider({ view: { player } }: { view: ReplayView }) {
  const seconds = useComputed(() => Math.round((player.tick.value / TICKS_PER_SECOND) * 10) / 10);
  return (
    <input
      type="range"
      aria-label={t({ message: "Time", context: "replay", comment: "Names a replay's time line" })}
      aria-valuetext={clockTime(player.secondsAt(player.tick.peek()), 0)}
      min={0}
      max={Math.ceil((player.lengthTicks / TICKS_PER_SECOND) * 10) / 10}
      step={0.1}
      value={seconds.value}
      onInput={(event) => player.seek(event.currentTarget.valueAsNumber * TICKS_PER_SECOND)}
    />
  );
}

function Clock({ player }: { player: ReplayPlayer }) {
  const now = useComputed(() => clockTime(player.secondsAt(player.tick.value), 0));
  return (
    <span class="secondary-text">
      {now} / {clockTime(player.secondsAt(player.lengthTicks), 0)}
    </span>
  );
}
