import { useMemo } from "preact/hooks";
import { openTrial } from "../../net/trialApi";
import { hasRaced } from "../../settings";
import { address } from "../pageAddress";
import { SoloRoom } from "../solo/SoloRoom";
import { useScenery } from "../useServerData";
import { readDriveAddress } from "./driveAddress";
import { TrialMenu } from "./TrialMenu";
import { TrialOverlay } from "./TrialOverlay";
import "./drive.css";

/** A time trial for one, on the route that the address names. */
export function DrivePage() {
  const wanted = useMemo(readDriveAddress, [address.value]);
  const { table, route = "main" } = wanted;
  useScenery({ table, route }); // it loads while the room opens
  return (
    <SoloRoom
      id={`trial ${table} ${route}`}
      open={() => openTrial(wanted)}
      // The usual hint is shown on the grid, where it would blink at every try.
      explainsControls={hasRaced.value}
      menu={(view) => <TrialMenu {...view} />}
      overlay={(view) => <TrialOverlay {...view} wanted={wanted} />}
    />
  );
}
