import { type Bracket, MAX_ENTRANTS } from "../../net/protocol";
import { pluralise } from "../format";
import { useShareablePage } from "../lobby/Invite";
import { tournamentLink } from "../pageAddress";
import { QrCode } from "../widgets/QrCode";
import { RulesInBrief } from "./SignUpSheet";

/** The sign-up as a TV or a stream shows it: a code to scan from across the room, and who is in. */
export function SignUpPoster({ bracket }: { bracket: Bracket }) {
  const { id, entrants } = bracket;
  const link = tournamentLink(id, useShareablePage());
  const columns = Math.max(Math.ceil(Math.sqrt(entrants.length / 4)), 1);
  return (
    <div class="sign-up-poster">
      <section class="card" aria-label="Sign up">
        <h2>{entrants.length < MAX_ENTRANTS ? "Scan to sign up" : "Every place is taken"}</h2>
        <QrCode text={link} />
        <p class="link">{link.replace(/^https?:\/\//, "")}</p>
        <RulesInBrief bracket={bracket} />
      </section>
      <section class="card" aria-label="Drivers">
        <h2>{entrants.length ? pluralise(entrants.length, "driver") : "Be the first"}</h2>
        <ol style={{ "--columns": columns }}>
          {entrants.map(({ id, name }) => (
            <li key={id} class="name-row">
              <bdi>{name}</bdi>
            </li>
          ))}
        </ol>
      </section>
    </div>
  );
}
