import { modeOf } from "../../modes";
import type { Bracket } from "../../net/protocol";
import { pluralise } from "../format";
import { storedName } from "../home/NameField";
import { useShareablePage } from "../lobby/Invite";
import { tournamentLink } from "../pageAddress";
import { useAction } from "../useAction";
import { useTableTitles } from "../useServerData";
import { ConfirmButton } from "../widgets/ConfirmButton";
import { CopyField } from "../widgets/CopyField";
import { ErrorText, Field, Form, type FormValues } from "../widgets/Form";
import { QrCode } from "../widgets/QrCode";
import { Entrants } from "./Entrants";
import { askTournament, lastTournament } from "./tournamentApi";

/** The number of rounds for 64 drivers in heats of four. */
const MOST_ROUNDS = 5;

interface Props {
  bracket: Bracket;
  onChange(): void;
}

/** Signs this browser up, or changes its name. */
export function NameForm({ bracket: { id, you }, onChange }: Props) {
  const signUp = async ({ name = "" }: FormValues) => {
    await askTournament(id, "POST", "/entrants", { name });
    storedName.value = name;
    lastTournament.value = id;
    onChange();
  };
  return (
    <Form inline submitLabel={you === null ? "Sign up" : "Rename"} onSubmit={signUp}>
      <Field
        label="Your name"
        name="name"
        maxLength={24}
        defaultValue={storedName.peek()}
        required
      />
    </Form>
  );
}

export function RulesInBrief({ bracket }: { bracket: Bracket }) {
  const mode = modeOf(bracket);
  const titleOf = useTableTitles();
  const tables = bracket.tables.map((entry) => titleOf(entry.split("/")[0] ?? entry));
  return (
    <p class="secondary-text">
      Heats of up to {bracket.heat_size}, each a {mode.label.title.toLowerCase()}
      {mode.laps && ` over ${pluralise(bracket.laps, "lap")}`}. Tables, round by round:{" "}
      {tables.slice(0, MOST_ROUNDS).join(", ")}.
    </p>
  );
}

/** What will be raced, the link to sign up by, who has done so, and the organiser's Start. */
export function SignUpSheet({ bracket, onChange }: Props) {
  const { id, entrants, is_organiser: isOrganiser } = bracket;
  const link = tournamentLink(id, useShareablePage());
  const { run, error } = useAction(onChange);
  return (
    <div class="sign-up">
      <section class="card" aria-label="Sign up">
        {bracket.your_name_is_blocked && (
          <p class="error-message">
            Your name is no longer allowed on this server. Choose another.
          </p>
        )}
        <NameForm bracket={bracket} onChange={onChange} />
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
        <RulesInBrief bracket={bracket} />
        <div class="invite">
          <div class="stack">
            <p>Drivers scan the code or open the link.</p>
            <CopyField label="Sign-up link" text={link} />
          </div>
          <QrCode text={link} />
        </div>
      </section>
      <section class="card" aria-label="Drivers">
        <h2>{pluralise(entrants.length, "driver")}</h2>
        <Entrants bracket={bracket} onChange={onChange} />
      </section>
    </div>
  );
}
