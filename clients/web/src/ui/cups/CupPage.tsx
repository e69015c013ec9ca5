import { t } from "@lingui/core/macro";
import { deviceId } from "../../net/identity";
import { cupTitle } from "../../serverText/names";
import { SoloRoom, type SoloView } from "../solo/SoloRoom";
import { useRequest } from "../useQueries";
import { closeDialogOf } from "../widgets/Dialog";
import { CupCarDialog } from "./CupCarDialog";
import { CupEnd } from "./CupEnd";
import { fetchCups, openCupRoom } from "./cupsApi";
import { StartOverButton } from "./StartOverButton";

/** Drives a cup against bots, from wherever this person has got to in it. */
export function CupPage({ name }: { name: string }) {
  const cups = useRequest(["cups", deviceId.value], fetchCups).value;
  const cup = cups?.find((each) => each.name === name);
  const title = cup && cupTitle(cup);
  return (
    <SoloRoom
      id={`cup ${name}`}
      open={() => openCupRoom(name)}
      overlay={(view) => title && <RaceTitle key={view.race.number} title={title} {...view} />}
      menu={(view) => <CupMenu name={name} {...view} />}
      end={(view) => <CupEnd key={view.results.digest} name={name} {...view} />}
    />
  );
}

/** It fades by itself as the race begins. */
function RaceTitle({ title, room: { cup }, race }: SoloView & { title: string }) {
  if (!cup || race.tick > 0) return null;
  return (
    <p class="cup-race-title" role="status">
      <b>{title}</b>
      {t`Race ${{ number: cup.done + 1 }} of ${{ total: cup.races }}`}
    </p>
  );
}

function CupMenu({ name, session, room, reopen }: SoloView & { name: string }) {
  const restart = (event: Event) => {
    session.send({ type: "start" });
    closeDialogOf(event);
  };
  return (
    <>
      <p class="secondary-text">{t`If you leave, the cup waits for you at this race.`}</p>
      <div class="row actions">
        <button type="button" onClick={restart}>{t`Restart this race`}</button>
        <CupCarDialog session={session} room={room} />
      </div>
      {Boolean(room.cup?.done) && <StartOverButton cup={name} onDone={reopen} />}
    </>
  );
}
