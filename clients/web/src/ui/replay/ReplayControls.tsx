import { useComputed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { liveryOf } from "../../draw/cars/liveries";
import { replayPath } from "../../net/httpApi";
import { TICKS_PER_SECOND } from "../../net/protocol";
import type { ReplayPlayer } from "../../playback/replayPlayer";
import { clockTime } from "../format";
import type { CameraTarget } from "../race/paneLayout";
import { Icon } from "../widgets/Icon";
import { MuteButton } from "../widgets/MuteButton";
import { Select } from "../widgets/Select";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const SKIP_TICKS = 5 * TICKS_PER_SECOND;

interface Props {
  player: ReplayPlayer;
  replay?: string;
  cameraTarget: CameraTarget;
  onFollow(cameraTarget: CameraTarget): void;
  onHome(): void;
}

/** The bar under a replay: play, seek, speed, camera and download. */
export function ReplayControls({ player, replay, cameraTarget, onFollow, onHome }: Props) {
  const playing = player.playing.value;
  const cars = player.data.race.racers
    .map(({ name, color }, row) => ({ name, row, number: liveryOf(color, row).number ?? 0 }))
    .sort((a, b) => a.number - b.number)
    .map(({ name, row, number }): [string, string] => [`${row}`, `${number} · ${name}`]);
  useEffect(() => {
    const onKeyDown = ({ code, target }: KeyboardEvent) => {
      if (target !== document.body) return; // a control that has the focus has its own keys
      const skip = { ArrowLeft: -SKIP_TICKS, ArrowRight: SKIP_TICKS }[code];
      if (skip) player.seek(player.tick.value + skip);
      if (code === "Space") player.togglePlaying();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [player]);
  return (
    <section class="replay-controls" aria-label="Replay">
      <div class="seek-bar">
        <button
          type="button"
          class="icon primary"
          aria-label={playing ? "Pause" : "Play"}
          onClick={() => player.togglePlaying()}
        >
          <Icon path={playing ? "M9 6v12M15 6v12" : "M8 5l11 7-11 7z"} />
        </button>
        <SeekBar player={player} />
      </div>
      <div class="field-row">
        <Select
          hideLabel
          label="Speed"
          value={`${player.speed.value}`}
          options={SPEEDS.map((speed) => [`${speed}`, `${speed}×`])}
          onChange={(speed) => {
            player.speed.value = Number(speed);
          }}
        />
        <Select
          hideLabel
          label="Follow"
          value={`${cameraTarget}`}
          options={[["leader", "The leader"], ["table", "Whole table"], ...cars]}
          onChange={(value) =>
            onFollow(value === "leader" || value === "table" ? value : Number(value))
          }
        />
        <MuteButton />
        {replay && (
          <a class="button icon" href={replayPath(replay)} download aria-label="Download">
            <Icon path="M12 4v11M7 10l5 5 5-5M5 20h14" />
          </a>
        )}
        <button type="button" class="icon" aria-label="Home" onClick={onHome}>
          <Icon path="M4 11l8-7 8 7M6 10v10h12V10" />
        </button>
      </div>
    </section>
  );
}

function SeekBar({ player }: { player: ReplayPlayer }) {
  const seconds = useComputed(() => Math.round((player.tick.value / TICKS_PER_SECOND) * 10) / 10);
  const totalSeconds = player.lengthTicks / TICKS_PER_SECOND;
  return (
    <>
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={clockTime(seconds.value, 0)}
        min={0}
        max={Math.ceil(totalSeconds * 10) / 10}
        step={0.1}
        value={seconds.value}
        onInput={(event) => player.seek(event.currentTarget.valueAsNumber * TICKS_PER_SECOND)}
      />
      <span class="secondary-text">
        {clockTime(seconds.value, 0)} / {clockTime(totalSeconds, 0)}
      </span>
    </>
  );
}
