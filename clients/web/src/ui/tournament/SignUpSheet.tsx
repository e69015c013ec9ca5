import type { Bracket } from "../../net/protocol";
import { singleClick } from "../doubleClicks";
import { pluralise } from "../format";
import { storedName } from "../home/NameField";
import { useShareablePage } from "../lobby/Invite";
import { address, tournamentLink } from "../pageAddress";
import { useAction } from "../useAction";
import { ConfirmButton } from "../widgets/ConfirmButton";
import { CopyField } from "../widgets/CopyField";
import { ErrorText, Field, Form, type FormValues } from "../widgets/Form";
import { QrCode } from "../widgets/QrCode";
import { askTournament, lastTournament, organiserTokens } from "./tournamentApi";

/** The link to sign up by, who has done so, and the organiser's button to start. */
export function SignUpSheet({ bracket, onChange }: { bracket: Bracket; onChange(): void }) {
  const { id, entrants, you } = bracket;
  const { watching } = address.value;
  const link = tournamentLink(id, useShareablePage());
  const isOrganiser = Boolean(organiserTokens.value[id]) && !watching;
  const { run, error } = useAction(onChange);
  const signUp = async ({ name = "" }: FormValues) => {
    await askTournament(id, "POST", "/entrants", { name });
    storedName.value = name;
    lastTournament.value = id;
    onChange();
  };
  return (
    <div class="sign-up">
      <section class="card" aria-label="Sign up">
        {!watching && (
          <Form inline submitLabel={you === null ? "Sign up" : "Rename"} onSubmit={signUp}>
            <Field
              label="Your name"
              name="name"
              maxLength={24}
              defaultValue={storedName.peek()}
              required
            />
          </Form>
        )}
        <div class="invite">
          <div class="stack">
            <p>Drivers scan the code or open the link.</p>
            <CopyField label="Sign-up link" text={link} />
          </div>
          <QrCode text={link} />
        </div>
        {isOrganiser && entrants.length > 1 && (
          <ConfirmButton
            label="Start the tournament…"
            confirmLabel="Start"
            onConfirm={() => run(() => askTournament(id, "POST", "/start"))}
          >
            Start with these {entrants.length} drivers? Nobody can sign up afterwards.
          </ConfirmButton>
        )}
        {isOrganiser && entrants.length < 2 && (
          <p class="secondary-text">You can start once two drivers have signed up.</p>
        )}
        <ErrorText text={error} />
      </section>
      <section class="card" aria-label="Drivers">
        <h2>{pluralise(entrants.length, "driver")}</h2>
        <ol class="entrants small-buttons">
          {entrants.map((entrant) => (
            <li key={entrant.id} class={entrant.id === you ? "name-row mine" : "name-row"}>
              <bdi>{entrant.name}</bdi>
              {(isOrganiser || (entrant.id === you && !watching)) && (
                <button
                  type="button"
                  aria-label={`Take ${entrant.name} off`}
                  onClick={singleClick(() =>
                    run(() => askTournament(id, "DELETE", `/entrants/${entrant.id}`)),
                  )}
                >
                  ×
                </button>
              )}
            </li>
          ))}
        </ol>
      </section>
    </div>
  );
}
