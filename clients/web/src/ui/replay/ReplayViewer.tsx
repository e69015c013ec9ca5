import { useMemo, useState } from "preact/hooks";
import type { Scenery } from "../../draw/table/scenery";
import { errorMessage, fetchReplayData } from "../../net/httpApi";
import type { Screening } from "../../net/protocol";
import { ReplayPlayer } from "../../playback/replayPlayer";
import { MenuLayout } from "../home/MenuLayout";
import { goHome, type ReplayAddress } from "../pageAddress";
import type { CameraTarget } from "../race/paneLayout";
import { RacePane } from "../race/RacePane";
import { useRequest } from "../useQueries";
import { createScenery } from "../useServerData";
import { ReplayControls } from "./ReplayControls";

const RUN_IN_SECONDS = 1;

interface Props extends Partial<ReplayAddress> {
  /** A replay that the page already holds, such as a file's. It needs no id, and has no link. */
  screening?: Screening;
  onHome?(): void;
}

let screeningsOpened = 0;

/** The page that plays a replay, which it fetches by its id unless it is given one. */
export function ReplayViewer({ screening, replay, row, startSeconds, onHome = goHome }: Props) {
  const opening = useMemo(() => ++screeningsOpened, [screening]);
  const { value, error } = useRequest(["replay", replay, opening], async () => {
    const player = new ReplayPlayer(screening ?? (await fetchReplayData(replay ?? "")));
    if (startSeconds) player.seekTime(startSeconds - RUN_IN_SECONDS);
    return {
      player,
      scenery: await createScenery(player.data.table, Boolean(player.data.race.setup.moving)),
    };
  });
  if (value) return <LoadedReplay {...value} replay={replay} row={row} onHome={onHome} />;
  return (
    <MenuLayout>
      <p role={error ? "alert" : "status"}>
        {error ? errorMessage(error) : "Fetching the replay…"}
      </p>
      {Boolean(error) && (
        <button type="button" onClick={onHome}>
          Back to the start
        </button>
      )}
    </MenuLayout>
  );
}

interface LoadedProps extends Partial<ReplayAddress> {
  player: ReplayPlayer;
  scenery: Scenery;
  onHome(): void;
}

function LoadedReplay({ player, scenery, replay, row, onHome }: LoadedProps) {
  const { race } = player.data;
  const [cameraTarget, setCameraTarget] = useState<CameraTarget>(
    race.racers[row ?? -1] ? (row as number) : "leader",
  );
  return (
    <main class="race replay">
      <div class="panes">
        <RacePane
          source={player}
          scenery={scenery}
          race={race}
          cameraTarget={cameraTarget}
          named
          leading={false}
          audible
          ignoreSharedView
        />
      </div>
      <ReplayControls
        player={player}
        replay={replay}
        cameraTarget={cameraTarget}
        onFollow={setCameraTarget}
        onHome={onHome}
      />
    </main>
  );
}
