import type { RoomSession } from "../../net/roomSession";
import { address, updateAddress } from "../pageAddress";
import { followChoice } from "../race/paneLayout";
import { Select } from "../widgets/Select";
import { Toggle } from "../widgets/Toggle";

const CAMERAS = {
  "": "Whoever needs this screen, or else the action",
  director: "The action",
  leader: "The leader",
  table: "The whole table",
  drivers: "Every person, side by side",
};

/** A spectator's settings. They are kept in the address, so a link to it shows the same view. */
export function WatchOptions({ session }: { session: RoomSession }) {
  const { follow = "", hideCode, watching, tv } = address.value;
  const cars = session.race.value?.racers ?? session.room.value?.seats ?? [];
  const chosen = follow && followChoice(follow, cars);
  const choices = [
    ...Object.entries(CAMERAS),
    ...cars.map(({ name }): [string, string] => [name, name]),
  ];
  if (chosen === undefined) choices.push([follow, `${follow} (not in this race)`]);
  return (
    <>
      {watching && (
        <Toggle
          label="This is the TV: show the controllers' cars"
          checked={Boolean(tv)}
          onChange={(tv) => updateAddress({ tv })}
        />
      )}
      <Select
        label="Follow"
        value={chosen ?? follow}
        options={choices}
        onChange={(follow) => updateAddress({ follow })}
      />
      <Toggle
        label="Hide the room code"
        checked={Boolean(hideCode)}
        onChange={(hideCode) => updateAddress({ hideCode })}
      />
    </>
  );
}
