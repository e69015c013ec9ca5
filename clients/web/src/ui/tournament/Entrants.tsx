import { useState } from "preact/hooks";
import type { Bracket, Entrant } from "../../net/protocol";
import { singleClick } from "../doubleClicks";
import { useAction } from "../useAction";
import { ConfirmButton } from "../widgets/ConfirmButton";
import { ErrorText } from "../widgets/Form";
import { askTournament } from "./tournamentApi";

const NAMES_QUOTED = 3;

/** Who is in a tournament, with the ways to take one of them off, or a flood of them. */
export function Entrants({ bracket, onChange }: { bracket: Bracket; onChange(): void }) {
  const { id, you, phase, crowds } = bracket;
  const entrants = bracket.entrants.filter(({ withdrawn }) => !withdrawn);
  const isOrganiser = bracket.is_organiser;
  const { run, error } = useAction(onChange);
  const [leaving, setLeaving] = useState<Entrant | null>(null);
  const remove = (path: string) => run(() => askTournament(id, "DELETE", `/entrants${path}`));
  // After the start there is no way back in, so that takes a second press.
  const takeOff = (entrant: Entrant) =>
    phase === "sign_up" ? remove(`/${entrant.id}`) : setLeaving(entrant);
  const [crowd = []] = isOrganiser ? crowds : [];
  const crowdNames = entrants.filter((each) => crowd.includes(each.id)).map(({ name }) => name);

  if (leaving && entrants.some((each) => each.id === leaving.id))
    return (
      <div class="confirm stack">
        <p>
          Take <bdi>{leaving.name}</bdi> out of the tournament? This cannot be undone.
        </p>
        <div class="row actions">
          <button type="button" onClick={() => setLeaving(null)}>
            Cancel
          </button>
          <button type="button" class="danger" onClick={() => remove(`/${leaving.id}`)}>
            {leaving.id === you ? "Withdraw" : "Take out"}
          </button>
        </div>
        <ErrorText text={error} />
      </div>
    );
  return (
    <>
      {isOrganiser && phase === "sign_up" && entrants.length >= NAMES_QUOTED && (
        <div class="row small-buttons">
          {crowd.length > 0 && (
            <ConfirmButton
              label={`Clear ${crowd.length} from one network…`}
              confirmLabel="Clear them"
              onConfirm={() => remove(`?alongside=${crowd[0]}`)}
            >
              Take off <bdi>{crowdNames.slice(0, NAMES_QUOTED).join(", ")}</bdi> and all others who
              signed up from their network? Unless it is yours, nobody more can sign up from it.
            </ConfirmButton>
          )}
          <ConfirmButton
            label="Clear everyone…"
            confirmLabel="Clear everyone"
            onConfirm={() => remove("")}
          >
            Take all {entrants.length} off? They can sign up again.
          </ConfirmButton>
        </div>
      )}
      <ErrorText text={error} />
      <ol class="entrants small-buttons">
        {entrants.map((entrant) => (
          <li key={entrant.id} class={entrant.id === you ? "name-row mine" : "name-row"}>
            <bdi>{entrant.name}</bdi>
            {(isOrganiser || entrant.id === you) && (
              <button
                type="button"
                aria-label={`Take ${entrant.name} off`}
                onClick={singleClick(() => takeOff(entrant))}
              >
                ×
              </button>
            )}
          </li>
        ))}
      </ol>
    </>
  );
}
