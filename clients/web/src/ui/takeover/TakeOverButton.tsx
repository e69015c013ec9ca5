import { useState } from "preact/hooks";
import { asThisDevice, longTimeout, replayPath, requestJson } from "../../net/httpApi";
import { type CreatedRoom, type RaceInfo, TICKS_PER_SECOND } from "../../net/protocol";
import { enterRoom } from "../room/JoinRoom";
import { useAction } from "../useAction";

/** A replay that has played to its end has no race left, so this much of it is given back. */
const LAST_STRETCH_TICKS = 5 * TICKS_PER_SECOND;

interface Props {
  replay: string;
  /** Its `tick` is the replay's length. */
  race: RaceInfo;
  tick(): number;
  /** The grid row of the car on the screen. */
  row(): number;
}

/** Opens a room at this moment of a replay, and starts it with this person in the followed car. */
export function TakeOverButton({ replay, race, tick, row }: Props) {
  const { run, error } = useAction();
  const [waiting, setWaiting] = useState(false);
  const takeOver = async () => {
    const now = Math.floor(tick());
    const from = now < race.tick - 1 ? now : Math.max(race.tick - LAST_STRETCH_TICKS, 0);
    setWaiting(true);
    const room = await requestJson<CreatedRoom>(
      `${replayPath(replay)}/rooms`,
      { tick: from, row: row() },
      { ...asThisDevice(), ...longTimeout() },
    ).finally(() => setWaiting(false));
    enterRoom(room, { start: true, controller: false });
  };
  return (
    <>
      <button
        type="button"
        class="primary take-over"
        title="Drive the car that you are watching, from this moment on"
        disabled={waiting}
        onClick={() => run(takeOver)}
      >
        Take it from here
      </button>
      {error && !waiting && (
        <p class="toast" role="alert">
          {error}
        </p>
      )}
    </>
  );
}
