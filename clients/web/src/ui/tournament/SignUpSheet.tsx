import { plural, t } from "@lingui/core/macro";
import { modeOf } from "../../modes";
import type { Bracket } from "../../net/protocol";
import { modeTitle } from "../../serverText/names";
import { listOf } from "../format";
import { defaultName, storedName } from "../home/NameField";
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

/** For someone who types no name, as with a gamepad. No two drivers may have the same one. */
function freeDefaultName({ entrants, you }: Bracket): string {
  const taken = entrants.filter(({ id }) => id !== you).map(({ name }) => name.toLowerCase());
  let name = defaultName();
  for (let number = 2; taken.includes(name.toLowerCase()); number++)
    name = `${defaultName()} ${number}`;
  return name;
}

/** Signs this browser up, or changes its name. */
export function NameForm({ bracket, onChange }: Props) {
  const { id, you } = bracket;
  const unnamed = freeDefaultName(bracket);
  const signUp = async ({ name = "" }: FormValues) => {
    await askTournament(id, "POST", "/entrants", { name: name.trim() || unnamed });
    storedName.value = name;
    lastTournament.value = id;
    onChange();
  };
  return (
    <Form
      inline
      submitLabel={
        you === null
          ? t({ message: "Sign up", comment: "Enter a tournament" })
          : t({ message: "Rename", comment: "Button: change one's own name" })
      }
      onSubmit={signUp}
    >
      <Field
        label={t`Your name`}
        name="name"
        maxLength={24}
        defaultValue={storedName.peek()}
        placeholder={unnamed}
      />
    </Form>
  );
}

export function RulesInBrief({ bracket }: { bracket: Bracket }) {
  const mode = modeOf(bracket);
  const titleOf = useTableTitles();
  const tables = bracket.tables.map((entry) => titleOf(entry.split("/")[0] ?? entry));
  const { heat_size: drivers, laps } = bracket;
  const facts = [
    plural(drivers, { one: "Heats of up to #", other: "Heats of up to #" }),
    modeTitle(mode),
    mode.laps && plural(laps, { one: "# lap", other: "# laps" }),
  ];
  return (
    <p class="secondary-text">
      {facts.filter(Boolean).join(" · ")}
      <br />
      {t`Tables, round by round: ${{ tables: listOf(tables.slice(0, MOST_ROUNDS)) }}.`}
    </p>
  );
}

/** What will be raced, the link to sign up by, who has done so, and the organiser's Start. */
export function SignUpSheet({ bracket, onChange }: Props) {
  const { id, entrants, is_organiser: isOrganiser } = bracket;
  const drivers = entrants.length;
  const link = tournamentLink(id, useShareablePage());
  const { run, error } = useAction(onChange);
  return (
    <div class="sign-up">
      <section class="card" aria-label={t({ message: "Sign up", comment: "Enter a tournament" })}>
        {bracket.your_name_is_blocked && (
          <p class="error-message">
            {t`Your name is no longer allowed on this server. Choose another.`}
          </p>
        )}
        <NameForm bracket={bracket} onChange={onChange} />
        {isOrganiser && drivers > 1 && (
          <ConfirmButton
            label={t`Start the tournament…`}
            confirmLabel={t`Start`}
            onConfirm={() => run(() => askTournament(id, "POST", "/start"))}
          >
            {plural(drivers, {
              one: "Start with this # driver? Nobody can sign up afterwards.",
              other: "Start with these # drivers? Nobody can sign up afterwards.",
            })}
          </ConfirmButton>
        )}
        {isOrganiser && drivers < 2 && (
          <p class="secondary-text">{t`You can start once two drivers have signed up.`}</p>
        )}
        <ErrorText text={error} />
        <RulesInBrief bracket={bracket} />
        <div class="invite">
          <div class="stack">
            <p>{t`Drivers scan the code or open the link.`}</p>
            <CopyField label={t`Sign-up link`} text={link} />
          </div>
          <QrCode text={link} />
        </div>
      </section>
      <section class="card" aria-label={t`Drivers`}>
        <h2>{plural(drivers, { one: "# driver", other: "# drivers" })}</h2>
        <Entrants bracket={bracket} onChange={onChange} />
      </section>
    </div>
  );
}
