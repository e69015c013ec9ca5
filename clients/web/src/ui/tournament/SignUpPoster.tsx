import { plural, t } from "@lingui/core/macro";
import { type Bracket, MAX_ENTRANTS } from "../../net/protocol";
import { personName } from "../../serverText/names";
import { useShareablePage } from "../lobby/Invite";
import { tournamentLink } from "../pageAddress";
import { QrCode } from "../widgets/QrCode";
import { RulesInBrief } from "./SignUpSheet";

/** The sign-up as a TV or a stream shows it: a code to scan from across the room, and who is in. */
export function SignUpPoster({ bracket }: { bracket: Bracket }) {
  const { id, entrants } = bracket;
  const drivers = entrants.length;
  const link = tournamentLink(id, useShareablePage());
  const columns = Math.max(Math.ceil(Math.sqrt(drivers / 4)), 1);
  return (
    <div class="sign-up-poster">
      <section class="card" aria-label={t({ message: "Sign up", comment: "Enter a tournament" })}>
        <h2>{drivers < MAX_ENTRANTS ? t`Scan to sign up` : t`Every place is taken`}</h2>
        <QrCode text={link} />
        <p class="link" dir="ltr">
          {link.replace(/^https?:\/\//, "")}
        </p>
        <RulesInBrief bracket={bracket} />
      </section>
      <section class="card" aria-label={t`Drivers`}>
        <h2>
          {drivers
            ? plural(drivers, { one: "# driver", other: "# drivers" })
            : t({ message: "Be the first", comment: "Nobody has signed up yet" })}
        </h2>
        <ol style={{ "--columns": columns }}>
          {entrants.map(({ id, name }) => (
            <li key={id} class="name-row">
              <bdi>{personName(name)}</bdi>
            </li>
          ))}
        </ol>
      </section>
    </div>
  );
}
