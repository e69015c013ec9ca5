import type { ComponentChildren } from "preact";
import type { Bracket } from "../../net/protocol";
import { useShareablePage } from "../lobby/Invite";
import { address, goHome, tournamentLink } from "../pageAddress";
import { enterRoom } from "../room/JoinRoom";
import { useAction } from "../useAction";
import { ConfirmButton } from "../widgets/ConfirmButton";
import { CopyField } from "../widgets/CopyField";
import { Dialog } from "../widgets/Dialog";
import { ErrorText } from "../widgets/Form";
import { Entrants } from "./Entrants";
import { askTournament, organiserTokens } from "./tournamentApi";

interface Props {
  bracket: Bracket;
  isOffline: boolean;
  onChange(): void;
  /** What is on the screen below. */
  headline: ComponentChildren;
  /** Buttons for what is on the screen below. */
  children: ComponentChildren;
}

/** The top of a tournament's page, which stays in view: its name, and what this person is to do. */
export function TournamentBar({ bracket, isOffline, onChange, headline, children }: Props) {
  const { watching } = address.value;
  const code = watching || bracket.your_name_is_blocked ? null : bracket.your_room;
  return (
    <header class="tournament-bar">
      <div class="tournament-name">
        <h1 class="name-row">
          <bdi>{bracket.name}</bdi>
        </h1>
        <p role="status">{isOffline ? "Reconnecting…" : !watching && statusOf(bracket)}</p>
      </div>
      {code ? (
        <button type="button" class="primary big" onClick={() => enterRoom({ code })}>
          Go to your race
        </button>
      ) : (
        <div class="headline">{headline}</div>
      )}
      <div class="row small-buttons">
        {children}
        {!watching && <Buttons bracket={bracket} onChange={onChange} />}
      </div>
    </header>
  );
}

function statusOf({ phase, you, your_room, rounds, champion, entrants }: Bracket): string {
  if (phase === "finished")
    return champion ? "The tournament is over." : "Nobody turned up to race.";
  if (your_room) return "Your race is ready.";
  if (entrants.find(({ id }) => id === you)?.withdrawn)
    return "You are no longer in it, but you can watch any race.";
  const own = rounds[rounds.length - 1]?.heats
    .flatMap(({ drivers }) => drivers)
    .find(({ id }) => id === you);
  if (you === null) return phase === "sign_up" ? "The sign-up is open." : "The tournament is on.";
  if (phase === "sign_up") return "You are in. Keep this page open, and it takes you to your race.";
  return own?.through
    ? "You are through! Stay here for your next race."
    : "You are out, but you can watch any race.";
}

function Buttons({ bracket, onChange }: { bracket: Bracket; onChange(): void }) {
  const { id, you, phase } = bracket;
  const mayWithdraw = bracket.entrants.some((each) => each.id === you && !each.withdrawn);
  const link = tournamentLink(id, useShareablePage());
  const token = bracket.is_organiser && organiserTokens.value[id];
  const { run, error } = useAction(goHome);
  return (
    <>
      {phase === "racing" && (token || mayWithdraw) && (
        <Dialog title="Drivers">
          <Entrants bracket={bracket} onChange={onChange} />
        </Dialog>
      )}
      <Dialog title={token ? "Organise" : "Links"}>
        <p>For a stream or a TV. It follows the whole tournament, and needs no clicks.</p>
        <CopyField label="Watch link" text={`${link}&watch`} />
        {token && (
          <>
            <p>To run the tournament from another device. Keep it to yourself.</p>
            <CopyField label="Organiser's link" text={`${link}#organiser=${token}`} />
            <ConfirmButton
              label="Delete the tournament…"
              confirmLabel="Delete it"
              onConfirm={() => run(() => askTournament(id, "DELETE"))}
            >
              Delete it, with its bracket? This cannot be undone.
            </ConfirmButton>
            <ErrorText text={error} />
          </>
        )}
      </Dialog>
      <button type="button" onClick={goHome}>
        Home
      </button>
    </>
  );
}
