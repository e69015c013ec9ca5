import { useState } from "preact/hooks";
import { fetchOwnHistory } from "../../net/httpApi";
import { deviceId } from "../../net/identity";
import type { OwnBest, OwnRace, PlayerHistory } from "../../net/protocol";
import { clockTime, ordinalSuffix, shortDate } from "../format";
import { useShareablePage } from "../lobby/Invite";
import { replayLink } from "../pageAddress";
import { useCatalogue, useRequest, useTableTitles } from "../useServerData";
import { CopyField } from "../widgets/CopyField";
import { Dialog } from "../widgets/Dialog";
import { QrCode } from "../widgets/QrCode";
import { RadioGroup } from "../widgets/RadioGroup";
import { storedName } from "./NameField";

const TABS = ["Races", "Best laps", "Another device"];

/** On the home page: the player's last race, and a button for the rest. */
export function OwnHistory() {
  const history = useRequest(deviceId.value, fetchOwnHistory).value;
  const titleOf = useTableTitles();
  if (!history?.races.length && !history?.bests.length) return null;
  const [last] = history.races;
  return (
    <div class="row space-between small-buttons own-history">
      <p class="secondary-text">
        {last && `Last race: ${placeIn(last)} on ${titleOf(last.race.table)}`}
      </p>
      <Dialog title="Your races">
        <HistoryTabs history={history} />
      </Dialog>
    </div>
  );
}

function placeIn({ race: { standings }, racer }: OwnRace): string {
  const place = standings.find((result) => result.racer === racer)?.place ?? 0;
  return `${place}${ordinalSuffix(place)} of ${standings.length}`;
}

function HistoryTabs({ history }: { history: PlayerHistory }) {
  const [tab, setTab] = useState(0);
  const choices = TABS.map((name, value) => ({ name, value }));
  return (
    <>
      <RadioGroup label="Show" variant="tabs" choices={choices} selected={tab} onChange={setTab} />
      <div class="records-board">
        {tab === 0 && <Races races={history.races} />}
        {tab === 1 && <Bests bests={history.bests} />}
        {tab === 2 && <AnotherDevice player={history.player} />}
      </div>
    </>
  );
}

function Races({ races }: { races: OwnRace[] }) {
  const titleOf = useTableTitles();
  return (
    <ol aria-label="Your latest races">
      {races.map((own) => (
        <li key={own.race.id} class="name-row">
          <b>{placeIn(own)}</b>
          <bdi>{titleOf(own.race.table)}</bdi>
          <span class="points secondary-text">{shortDate(own.race.finished_at)}</span>
          <a
            href={replayLink({ replay: own.race.replay, row: own.racer })}
            target="_blank"
            rel="noopener"
          >
            Watch
          </a>
        </li>
      ))}
    </ol>
  );
}

function Bests({ bests }: { bests: OwnBest[] }) {
  const catalogue = useCatalogue();
  const titleOf = useTableTitles();
  const describe = ({ table, route, car }: OwnBest) => {
    const routes = catalogue?.tables.find(({ name }) => name === table)?.routes.slice(1);
    const names = [
      routes?.find(({ name }) => name === route)?.title,
      catalogue?.cars.find(({ id }) => id === car)?.name,
    ];
    return [titleOf(table), ...names].filter(Boolean).join(", ");
  };
  if (!bests.length) return <p>None of your laps is on a board yet. Try a time trial.</p>;
  return (
    <ol aria-label="Your best laps">
      {bests.map((best) => (
        <li key={best.replay + best.racer} class="name-row">
          <b>#{best.rank}</b>
          <bdi>{describe(best)}</bdi>
          <span class="points">{clockTime(best.time)}</span>
          <span class="date secondary-text">{shortDate(best.set_at)}</span>
          <a
            href={replayLink({ replay: best.replay, row: best.racer, startSeconds: best.began })}
            target="_blank"
            rel="noopener"
          >
            Watch
          </a>
        </li>
      ))}
    </ol>
  );
}

function AnotherDevice({ player }: { player: string }) {
  const fragment = new URLSearchParams({ device: deviceId.value, name: storedName.value });
  const link = `${useShareablePage()}?me#${fragment}`;
  return (
    <>
      <div class="invite">
        <div class="stack">
          <p>Open this on another device, and it is you there too. Keep it to yourself.</p>
          <CopyField label="Your own link" text={link} />
        </div>
        <QrCode text={link} />
      </div>
      <p class="secondary-text">
        To have all this erased, give your player id to whoever runs the server.
      </p>
      <CopyField label="Your player id" text={player} />
    </>
  );
}
