import type { MessageDescriptor } from "@lingui/core";
import { msg, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useComputed, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { liveryOf } from "../../draw/cars/liveries";
import { isolated, locale, translate } from "../../i18n/i18n";
import { modeOf } from "../../modes";
import { replayPath } from "../../net/httpApi";
import { personName } from "../../serverText/names";
import { MomentWording } from "../race/momentWording";
import type { CameraTarget } from "../race/paneLayout";
import { TakeOverButton } from "../takeover/TakeOverButton";
import { Icon } from "../widgets/Icon";
import { MuteButton } from "../widgets/MuteButton";
import { Select } from "../widgets/Select";
import { CopyMomentButton } from "./CopyMomentButton";
import { ClipProgress, useClip } from "./clip/useClip";
import { ReplayKeys } from "./ReplayKeys";
import type { ReplayView } from "./replayView";
import { SeekBar } from "./SeekBar";
import { ToolButton } from "./ToolButton";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const CAMERAS: [CameraTarget & string, MessageDescriptor][] = [
  [
    "director",
    msg({ message: "The director", comment: "A camera that picks the best action by itself" }),
  ],
  ["leader", msg({ message: "The leader", comment: "A camera that follows the car in front" })],
  ["table", msg`Whole table`],
];
const MESSAGE_MS = 5000;

interface Props {
  view: ReplayView;
  /** Its id, unless it came from a file. */
  replay?: string;
  onHome(): void;
}

/** The bar under a replay. While a clip is being recorded, its progress covers the bar. */
export function ReplayControls({ view, replay, onHome }: Props) {
  const { race } = view.player.data;
  const message = useSignal<{ text(): string } | null>(null);
  const say = (text: () => string) => {
    message.value = { text };
  };
  useEffect(() => {
    if (!message.value) return;
    const timer = setTimeout(() => {
      message.value = null;
    }, MESSAGE_MS);
    return () => clearTimeout(timer);
  }, [message.value]);
  const clip = useClip(view, say);
  const showsReel = view.showsReel.value;
  return (
    <section
      class={clip.recording ? "replay-bar recording" : "replay-bar"}
      aria-label={t({ message: "Replay", comment: "Noun: a recording of a race" })}
    >
      <div class="replay-controls">
        {/* While the reel plays, these would act on a picture that is not being shown. */}
        <fieldset class="replay-group transport" disabled={showsReel}>
          <Transport view={view} />
        </fieldset>
        <fieldset class="replay-group timeline" disabled={showsReel}>
          <SeekBar view={view} />
        </fieldset>
        <fieldset class="replay-group choices" disabled={showsReel}>
          <Choices view={view} />
        </fieldset>
        <div class="replay-group sharing">
          {modeOf(race).ends && (
            <ToolButton
              name={t({ message: "Highlights", comment: "A race's best moments, played again" })}
              text={t({ message: "Highlights", comment: "A race's best moments, played again" })}
              icon="M12 3.5l2.6 5.5 6 .8-4.4 4.2 1.1 6-5.3-2.9-5.3 2.9 1.1-6L3.4 9.8l6-.8z"
              pressed={showsReel}
              onClick={() => view.toggleReel()}
            />
          )}
          <fieldset class="replay-group" disabled={showsReel}>
            {replay && <CopyMomentButton view={view} replay={replay} say={say} />}
            <ToolButton
              name={t({ message: "Save clip", comment: "Saves a short video" })}
              text={t({ message: "Save clip", comment: "Saves a short video" })}
              icon="M3 7h12v10H3zM15 11l6-3.5v9L15 13"
              onClick={clip.start}
            />
          </fieldset>
        </div>
        <fieldset class="replay-group take-over-slot" disabled={showsReel}>
          {replay && (
            <TakeOverButton
              replay={replay}
              screening={view.player.data}
              tick={() => view.wholeTick}
              row={() => view.row}
            />
          )}
        </fieldset>
        <div class="replay-group page-buttons">
          <MuteButton />
          {!clip.recording && <ReplayKeys view={view} />}
          {replay && (
            <a
              class="button icon"
              href={replayPath(replay)}
              download
              aria-label={t`Download`}
              title={t`Download the replay's file`}
            >
              <Icon path="M12 4v11M7 10l5 5 5-5M5 20h14" />
            </a>
          )}
          <ToolButton
            name={t({ message: "Home", comment: "Goes to the first page" })}
            icon="M4 11l8-7 8 7M6 10v10h12V10"
            onClick={onHome}
          />
        </div>
      </div>
      {clip.recording && <ClipProgress recording={clip.recording} />}
      <div role="status">
        {message.value ? (
          <p class="toast">{message.value.text()}</p>
        ) : (
          !showsReel && <ComingUp view={view} />
        )}
      </div>
    </section>
  );
}

/** Names the moment that was jumped to, until it happens and the feed names it. */
function ComingUp({ view: { featured, player } }: { view: ReplayView }) {
  const moment = useComputed(() => {
    const jumpedTo = featured.value;
    return jumpedTo && player.tick.value < jumpedTo.tick ? jumpedTo : undefined;
  }).value;
  if (!moment) return null;
  const whatHappens = <MomentWording moment={moment} race={player.data.race} />;
  return (
    <p class="toast">
      <Trans>Coming up: {whatHappens}</Trans>
    </p>
  );
}

function Transport({ view }: { view: ReplayView }) {
  const playing = view.player.playing.value;
  const [previous, next] = [
    useComputed(() => view.previousMoment).value,
    useComputed(() => view.nextMoment).value,
  ];
  return (
    <>
      <ToolButton
        primary
        name={
          playing
            ? t({ message: "Pause", comment: "Verb, for a replay" })
            : t({ message: "Play", context: "replay", comment: "Verb: play a replay" })
        }
        shortcut={t({ message: "Space", comment: "The space bar" })}
        icon={playing ? "M9 6v12M15 6v12" : "M8 5l11 7-11 7z"}
        onClick={() => view.player.togglePlaying()}
      />
      {view.player.allMoments.length > 0 && (
        <>
          <ToolButton
            name={t`Previous moment`}
            shortcut="P"
            icon="M7 6v12M18 6l-8 6 8 6z"
            disabled={!previous}
            onClick={() => view.jumpTo(previous)}
          />
          <ToolButton
            name={t`Next moment`}
            shortcut="N"
            icon="M17 6v12M6 6l8 6-8 6z"
            disabled={!next}
            onClick={() => view.jumpTo(next)}
          />
        </>
      )}
    </>
  );
}

function Choices({ view }: { view: ReplayView }) {
  const { player } = view;
  const cars = player.data.race.racers
    .map(({ name, color }, row) => ({ name, row, number: liveryOf(color, row).number ?? 0 }))
    .sort((a, b) => a.number - b.number)
    .map(({ name, row, number }): [string, string] => [
      `${row}`,
      `${number} · ${isolated(personName(name))}`,
    ]);
  return (
    <>
      <Select
        hideLabel
        label={t({ message: "Speed", context: "replay", comment: "How fast a replay plays" })}
        value={`${player.speed.value}`}
        options={SPEEDS.map((speed) => [
          `${speed}`,
          `${new Intl.NumberFormat(locale.value).format(speed)}×`,
        ])}
        onChange={(speed) => {
          player.speed.value = Number(speed);
        }}
      />
      <Select
        hideLabel
        label={t({ message: "Follow", comment: "Names the menu of what the camera follows" })}
        value={`${view.chosenTarget.value}`}
        options={[
          ...CAMERAS.map(([target, name]): [string, string] => [target, translate(name)]),
          ...cars,
        ]}
        onChange={(value) =>
          view.follow(CAMERAS.find(([name]) => name === value)?.[0] ?? Number(value))
        }
      />
    </>
  );
}
