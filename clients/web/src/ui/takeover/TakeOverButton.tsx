import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { asThisDevice, longTimeout, replayPath, requestJson } from "../../net/httpApi";
import { type CreatedRoom, type Screening, TICKS_PER_SECOND } from "../../net/protocol";
import { readReplayAddress, replayLink } from "../pageAddress";
import { enterRoom } from "../room/JoinRoom";
import { useAction } from "../useAction";

/** A car whose race is over has nothing left to drive, so it is given this much of it back. */
const LAST_STRETCH_TICKS = 5 * TICKS_PER_SECOND;

interface Props {
  replay: string;
  screening: Screening;
  tick(): number;
  /** The grid row of the car on the screen. */
  row(): number;
}

/** Opens a room at this moment of a replay, and starts it with this person in the followed car. */
export function TakeOverButton({ replay, screening, tick, row }: Props) {
  const { run, error } = useAction();
  const [waiting, setWaiting] = useState(false);
  const takeOver = async () => {
    const [now, car] = [Math.floor(tick()), row()];
    const finish = screening.events.find(([, kind, racer]) => kind === "finish" && racer === car);
    const end = finish?.[0] ?? screening.race.tick;
    const from = now < end - 1 ? now : Math.max(end - LAST_STRETCH_TICKS, 0);
    setWaiting(true);
    const room = await requestJson<CreatedRoom>(
      `${replayPath(replay)}/rooms`,
      { tick: from, row: car },
      { ...asThisDevice(), ...longTimeout() },
    ).finally(() => setWaiting(false));
    if (readReplayAddress()?.replay !== replay) return; // they left the viewer during the wait
    // So that the browser's Back button returns to this moment.
    history.replaceState(null, "", replayLink({ replay, tick: now, row: car }));
    enterRoom(room, { start: true, controller: false });
  };
  return (
    <>
      <button
        type="button"
        class="primary take-over"
        title={t`Drive the car that you are watching, from this moment on`}
        disabled={waiting}
        onClick={() => run(takeOver)}
      >
        {t({
          message: "Take it from here",
          comment: "A button: drive a replay's car yourself from this moment",
        })}
      </button>
      {error && !waiting && (
        <p class="toast" role="alert">
          {error}
        </p>
      )}
    </>
  );
}
