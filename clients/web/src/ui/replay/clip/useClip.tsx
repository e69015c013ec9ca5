import { t } from "@lingui/core/macro";
import { useEffect, useRef, useState } from "preact/hooks";
import type { ReplayView } from "../replayView";
import { ClipRecording } from "./clipRecording";
import { recordableFormat } from "./videoRecorder";

/** Records clips of the viewer, one at a time, and says how each ended. */
export function useClip(view: ReplayView, say: (wording: () => string) => void) {
  const [recording, setRecording] = useState<ClipRecording>();
  useEffect(() => () => recording?.cancel(), [recording]);
  const start = async () => {
    const format = recordableFormat();
    const canvas = document.querySelector<HTMLCanvasElement>(".replay .race-canvas");
    if (!format)
      return say(() => t`This browser cannot record video. Try another, or share a link.`);
    if (!canvas || recording) return;
    try {
      const started = new ClipRecording(view, canvas, format);
      setRecording(started);
      const fileName = await started.saved;
      if (fileName)
        say(() =>
          started.hadSound
            ? t`Saved ${fileName}`
            : t`Saved ${fileName}, but the browser gave it no sound`,
        );
    } catch {
      say(() => t`The browser's recorder failed, so no clip was saved.`);
    }
    setRecording(undefined);
  };
  return { recording, start };
}

/** How far a clip has got, and the way to cancel it. */
export function ClipProgress({ recording }: { recording: ClipRecording }) {
  const cancel = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const onKeyDown = ({ key }: KeyboardEvent) => key === "Escape" && recording.cancel();
    cancel.current?.focus();
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [recording]);
  return (
    <div class="clip-progress">
      <p>{t`Recording a clip…`}</p>
      <progress
        aria-label={t({
          message: "Recording",
          comment: "Names the progress bar of a video being recorded",
        })}
        value={recording.progress.value}
      />
      <button ref={cancel} type="button" onClick={() => recording.cancel()}>{t`Cancel`}</button>
    </div>
  );
}
