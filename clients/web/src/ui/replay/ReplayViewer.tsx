import { t } from "@lingui/core/macro";
import { useMemo } from "preact/hooks";
import { errorMessage } from "../../net/httpApi";
import type { Screening } from "../../net/protocol";
import { MenuLayout } from "../home/MenuLayout";
import { goHome, type ReplayAddress } from "../pageAddress";
import { RacePane } from "../race/RacePane";
import { Reel } from "./Reel";
import { ReplayControls } from "./ReplayControls";
import { ReplayView } from "./replayView";
import { type LoadedReplay, useLoadedReplay } from "./useLoadedReplay";

interface Props extends Partial<ReplayAddress> {
  /** A replay that the page already holds, such as a file's. It needs no id, and has no link. */
  screening?: Screening;
  onHome?(): void;
}

/** The page that plays a replay, which it fetches by its id unless it is given one. */
export function ReplayViewer({ screening, onHome = goHome, ...address }: Props) {
  const { value, error } = useLoadedReplay(screening ?? address.replay);
  if (value) return <Viewer loaded={value} address={address} onHome={onHome} />;
  if (screening && !error) return null; // only its font is awaited, and there may be no server
  return (
    <MenuLayout>
      <p role={error ? "alert" : "status"}>
        {error ? errorMessage(error) : t`Fetching the replay…`}
      </p>
      {Boolean(error) && <button type="button" onClick={onHome}>{t`Back to the start`}</button>}
    </MenuLayout>
  );
}

interface ViewerProps {
  loaded: LoadedReplay;
  address: Partial<ReplayAddress>;
  onHome(): void;
}

function Viewer({ loaded, address, onHome }: ViewerProps) {
  const { screening, scenery } = loaded;
  const view = useMemo(() => new ReplayView(screening, address), [screening]);
  const isPausedAtLink = view.isPausedAtLink.value;
  return (
    <main class="race replay">
      <div class="panes">
        {view.showsReel.value ? (
          <Reel {...loaded} onEnd={() => view.toggleReel()} />
        ) : (
          <RacePane
            source={view.player}
            scenery={scenery}
            race={screening.race}
            cameraTarget={view.cameraTarget.value}
            named
            leading={false}
            audible
            ignoreSharedView
            onFollowed={(row) => {
              view.shownRow = row;
            }}
          />
        )}
        {isPausedAtLink && (
          <button
            type="button"
            class="primary big watch-from-here"
            onClick={() => view.player.togglePlaying()}
          >{t`Watch from here`}</button>
        )}
      </div>
      <ReplayControls view={view} replay={address.replay} onHome={onHome} />
    </main>
  );
}
