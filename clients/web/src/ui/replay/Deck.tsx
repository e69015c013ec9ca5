// The replay's controls.

import { useComputed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { replayPath } from "../../net/api";
import type { Projector } from "../../net/projector";
import { TICKS_PER_SECOND } from "../../net/protocol";
import { clockTime } from "../format";
import { Icon } from "../Icon";
import { MuteButton } from "../MuteButton";
import { goHome } from "../place";
import type { Subject } from "../race/Pane";
import { Select } from "../Select";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const SKIP_TICKS = 5 * TICKS_PER_SECOND;

interface Props {
  projector: Projector;
  replay: string;
  subject: Subject;
  follow(subject: Subject): void;
}

export function Deck({ projector, replay, subject, follow }: Props) {
  const playing = projector.playing.value;
  const cars = projector.film.race.racers.map(({ name }, row): [string, string] => [
    `${row}`,
    name,
  ]);
  useEffect(() => {
    const press = ({ code, target }: KeyboardEvent) => {
      if (target !== document.body) return; // a control that has the focus has its own keys
      const skip = { ArrowLeft: -SKIP_TICKS, ArrowRight: SKIP_TICKS }[code];
      if (skip) projector.seek(projector.tick.value + skip);
      if (code === "Space") projector.toggle();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [projector]);
  return (
    <section class="deck" aria-label="Replay">
      <div class="transport">
        <button
          type="button"
          class="icon primary"
          aria-label={playing ? "Pause" : "Play"}
          onClick={() => projector.toggle()}
        >
          <Icon path={playing ? "M9 6v12M15 6v12" : "M8 5l11 7-11 7z"} />
        </button>
        <Scrubber projector={projector} />
      </div>
      <div class="choosers">
        <Select
          bare
          label="Speed"
          value={`${projector.speed.value}`}
          options={SPEEDS.map((speed) => [`${speed}`, `${speed}×`])}
          choose={(speed) => {
            projector.speed.value = Number(speed);
          }}
        />
        <Select
          bare
          label="Follow"
          value={`${subject}`}
          options={[["leader", "The leader"], ["table", "Whole table"], ...cars]}
          choose={(value) =>
            follow(value === "leader" || value === "table" ? value : Number(value))
          }
        />
        <MuteButton />
        <a class="button icon" href={replayPath(replay)} download aria-label="Download">
          <Icon path="M12 4v11M7 10l5 5 5-5M5 20h14" />
        </a>
        <button type="button" class="icon" aria-label="Home" onClick={goHome}>
          <Icon path="M4 11l8-7 8 7M6 10v10h12V10" />
        </button>
      </div>
    </section>
  );
}

function Scrubber({ projector }: { projector: Projector }) {
  const tenths = useComputed(() => Math.round((projector.tick.value / TICKS_PER_SECOND) * 10) / 10);
  const whole = projector.length / TICKS_PER_SECOND;
  return (
    <>
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={clockTime(tenths.value, 0)}
        min={0}
        max={Math.ceil(whole * 10) / 10}
        step={0.1}
        value={tenths.value}
        onInput={(event) => projector.seek(event.currentTarget.valueAsNumber * TICKS_PER_SECOND)}
      />
      <span class="quiet">
        {clockTime(tenths.value, 0)} / {clockTime(whole, 0)}
      </span>
    </>
  );
}
