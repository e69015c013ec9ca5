import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import type { Bracket, Entrant } from "../../net/protocol";
import { personName } from "../../serverText/names";
import { singleClick } from "../doubleClicks";
import { listOf } from "../format";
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
  const [count, crowdSize] = [entrants.length, crowd.length];
  const crowdNames = entrants
    .filter((each) => crowd.includes(each.id))
    .map(({ name }) => personName(name));

  if (leaving && entrants.some((each) => each.id === leaving.id))
    return (
      <div class="confirm stack">
        <p>{t`Take ${{ name: personName(leaving.name) }} out of the tournament? This cannot be undone.`}</p>
        <div class="row actions">
          <button type="button" onClick={() => setLeaving(null)}>
            {t`Cancel`}
          </button>
          <button type="button" class="danger" onClick={() => remove(`/${leaving.id}`)}>
            {leaving.id === you
              ? t({ message: "Withdraw", comment: "Button: leave a tournament" })
              : t({ message: "Take out", comment: "Button: remove a driver from a tournament" })}
          </button>
        </div>
        <ErrorText text={error} />
      </div>
    );
  return (
    <>
      {isOrganiser && phase === "sign_up" && count >= NAMES_QUOTED && (
        <div class="row small-buttons">
          {crowdSize > 0 && (
            <ConfirmButton
              label={plural(crowdSize, {
                one: "Clear # from one network…",
                other: "Clear # from one network…",
              })}
              confirmLabel={t({
                message: "Clear them",
                comment: "Button: remove these drivers from the sign-up",
              })}
              onConfirm={() => remove(`?alongside=${crowd[0]}`)}
            >
              {t`Take off ${{ names: listOf(crowdNames.slice(0, NAMES_QUOTED)) }}, and all others who signed up from their network? Unless it is yours, nobody more can sign up from it.`}
            </ConfirmButton>
          )}
          <ConfirmButton
            label={t({
              message: "Clear everyone…",
              comment: "Button: remove all drivers from the sign-up",
            })}
            confirmLabel={t({
              message: "Clear everyone",
              comment: "Button: remove all drivers from the sign-up",
            })}
            onConfirm={() => remove("")}
          >
            {plural(count, {
              one: "Take # driver off? They can sign up again.",
              other: "Take all # off? They can sign up again.",
            })}
          </ConfirmButton>
        </div>
      )}
      <ErrorText text={error} />
      <ol class="entrants small-buttons">
        {entrants.map((entrant) => (
          <li key={entrant.id} class={entrant.id === you ? "name-row mine" : "name-row"}>
            <bdi>{personName(entrant.name)}</bdi>
            {entrant.id === you && <span class="badge">{t`You`}</span>}
            {(isOrganiser || entrant.id === you) && (
              <button
                type="button"
                aria-label={t({
                  message: `Take ${{ name: personName(entrant.name) }} off`,
                  comment: "Remove a driver from a tournament",
                })}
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
