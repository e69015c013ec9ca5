import { t } from "@lingui/core/macro";
import type { RoomSession } from "../../net/roomSession";
import { address, updateAddress } from "../pageAddress";
import { followChoice } from "../race/paneLayout";
import { Select } from "../widgets/Select";
import { Toggle } from "../widgets/Toggle";

function cameras(): Record<string, string> {
  return {
    "": t({ message: "Automatic", comment: "The camera chooses what to follow" }),
    director: t({ message: "The action", comment: "The camera follows whatever is most exciting" }),
    leader: t`The leader`,
    table: t`The whole table`,
    drivers: t`Every person, side by side`,
  };
}

/** A spectator's settings. They are kept in the address, so a link to it shows the same view. */
export function WatchOptions({ session }: { session: RoomSession }) {
  const { follow = "", hideCode, watching, tv } = address.value;
  const cars = session.race.value?.racers ?? session.room.value?.seats ?? [];
  const chosen = follow && followChoice(follow, cars);
  const choices = [
    ...Object.entries(cameras()),
    ...cars.map(({ name }): [string, string] => [name, name]),
  ];
  if (chosen === undefined) choices.push([follow, t`${{ name: follow }} (not in this race)`]);
  return (
    <>
      {watching && (
        <Toggle
          label={t`This is the TV: show the controllers' cars`}
          checked={Boolean(tv)}
          onChange={(tv) => updateAddress({ tv })}
        />
      )}
      <Select
        label={t({ message: "Follow", comment: "Above a list of what the camera can follow" })}
        value={chosen ?? follow}
        options={choices}
        onChange={(follow) => updateAddress({ follow })}
      />
      {!follow && <p class="secondary-text">{t`Whoever needs this screen, or else the action`}</p>}
      <Toggle
        label={t`Hide the room code`}
        checked={Boolean(hideCode)}
        onChange={(hideCode) => updateAddress({ hideCode })}
      />
    </>
  );
}
