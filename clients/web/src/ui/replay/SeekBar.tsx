import { useComputed } from "@preact/signals";
import { TICKS_PER_SECOND } from "../../net/protocol";
import type { ReplayPlayer } from "../../playback/replayPlayer";
import { clockTime } from "../format";
import { momentText, momentTitle } from "../race/momentWording";
import type { ReplayView } from "./replayView";

/** The slider and the clock, with a mark over the slider for each of the race's moments. */
export function SeekBar({ view }: { view: ReplayView }) {
  const { player } = view;
  const { race, moments: bestFirst } = player.data;
  return (
    <div class="seek-bar">
      <div class="seek-track">
        <Slider view={view} />
        <div class="moment-marks">
          {player.allMoments.map((moment, n) => {
            const name = `${momentTitle(moment)}: ${momentText(moment, race)}`;
            return (
              <button
                key={n}
                type="button"
                class={`moment-mark ${moment.kind}`}
                // Where marks overlap, the better moment's is on top.
                style={{
                  left: `${(100 * moment.tick) / player.lengthTicks}%`,
                  zIndex: bestFirst.length - bestFirst.indexOf(moment),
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
      aria-label="Time"
      aria-valuetext={clockTime(seconds.value, 0)}
      min={0}
      max={Math.ceil((player.lengthTicks / TICKS_PER_SECOND) * 10) / 10}
      step={0.1}
      value={seconds.value}
      onInput={(event) => player.seek(event.currentTarget.valueAsNumber * TICKS_PER_SECOND)}
    />
  );
}

function Clock({ player }: { player: ReplayPlayer }) {
  const now = useComputed(() => clockTime(player.tick.value / TICKS_PER_SECOND, 0));
  return (
    <span class="secondary-text">
      {now} / {clockTime(player.lengthTicks / TICKS_PER_SECOND, 0)}
    </span>
  );
}
