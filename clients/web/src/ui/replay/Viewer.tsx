import { useState } from "preact/hooks";
import type { Scenery } from "../../draw/scenery";
import { fetchScreening } from "../../net/api";
import { Projector } from "../../net/projector";
import { Porch } from "../Porch";
import { goHome, type Screen } from "../place";
import { Pane, type Subject } from "../race/Pane";
import { sceneryOf, useAnswer } from "../useLoaded";
import { Deck } from "./Deck";

const RUN_IN_SECONDS = 1;

export function Viewer({ replay, car, at }: Screen) {
  const { value, problem } = useAnswer(replay, async () => {
    const projector = new Projector(await fetchScreening(replay));
    if (at) projector.seekTime(at - RUN_IN_SECONDS);
    return { projector, scenery: await sceneryOf(projector.film.table) };
  });
  if (value) return <Showing {...value} replay={replay} car={car} />;
  return (
    <Porch>
      <p role={problem ? "alert" : "status"}>{problem ?? "Fetching the replay…"}</p>
      {problem && (
        <button type="button" onClick={goHome}>
          Back to the start
        </button>
      )}
    </Porch>
  );
}

interface Props extends Screen {
  projector: Projector;
  scenery: Scenery;
}

function Showing({ projector, scenery, replay, car }: Props) {
  const { race } = projector.film;
  const [subject, setSubject] = useState<Subject>(
    race.racers[car ?? -1] ? (car as number) : "leader",
  );
  return (
    <main class="race replay">
      <div class="panes">
        <Pane
          source={projector}
          scenery={scenery}
          race={race}
          subject={subject}
          leading={false}
          audible
          roving
        />
      </div>
      <Deck projector={projector} replay={replay} subject={subject} follow={setSubject} />
    </main>
  );
}
