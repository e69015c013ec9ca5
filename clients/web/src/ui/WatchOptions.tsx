import type { Session } from "../net/session";
import { Toggle } from "./Choices";
import { adjust, place } from "./place";

const CAMERAS = {
  leader: "The leader",
  table: "The whole table",
  drivers: "Every person, side by side",
};

/** These live in the address, so a link to the page shows the same thing. */
export function WatchOptions({ session }: { session: Session }) {
  const { follow, hideCode } = place.value;
  const cars = session.race.value?.racers ?? session.room.value?.seats ?? [];
  const choices = [...Object.entries(CAMERAS), ...cars.map(({ name }) => [name, name])];
  return (
    <>
      <label class="field">
        <span>Follow</span>
        <select
          value={follow || "leader"}
          onChange={(event) => adjust({ follow: event.currentTarget.value })}
        >
          {choices.map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <Toggle
        label="Hide the room code"
        on={Boolean(hideCode)}
        set={(hideCode) => adjust({ hideCode })}
      />
    </>
  );
}
