import { useEffect } from "preact/hooks";
import { asThisDevice, requestJson } from "../../net/httpApi";
import type { CreatedRoom } from "../../net/protocol";
import { ControlsHint } from "../race/ControlsHint";
import { SoloRoom, type SoloView } from "../solo/SoloRoom";
import { Coaching } from "./Coaching";
import { LessonEnd } from "./LessonEnd";
import { lessonState } from "./lessonState";
import "./lesson.css";

const openLesson = () =>
  requestJson<CreatedRoom>("api/lessons", undefined, { method: "POST", ...asThisDevice() });

/** A newcomer's first minute: a drive with a coach, and then a race. */
export function Lesson() {
  return (
    <SoloRoom
      id="lesson"
      open={openLesson}
      explainsControls
      overlay={(view) => <Overlay {...view} />}
      end={(view) => <LessonEnd {...view} />}
    />
  );
}

function Overlay({ session, race }: SoloView) {
  const status = session.lesson.value;
  const isOver = status?.steps.every(({ state }) => state !== "current");
  useEffect(() => {
    if (isOver) lessonState.value = "done";
  }, [isOver]);
  if (!status) return null;
  if (status.racing) return <ControlsHint session={session} race={race} />;
  return <Coaching session={session} status={status} />;
}
