import { useEffect } from "preact/hooks";
import { readStored, writeStored } from "../../browserStorage";
import { errorMessage, Refusal } from "../../net/httpApi";
import type { Bracket } from "../../net/protocol";
import { DemoRace } from "../home/DemoRace";
import { MaintenanceNotice } from "../home/MaintenanceNotice";
import { MenuLayout } from "../home/MenuLayout";
import { useShareablePage } from "../lobby/Invite";
import { address, goHome, tournamentLink } from "../pageAddress";
import { enterRoom } from "../room/JoinRoom";
import { useWakeLock } from "../room/useWakeLock";
import { useAction } from "../useAction";
import { usePolling } from "../useServerData";
import { ConfirmButton } from "../widgets/ConfirmButton";
import { CopyField } from "../widgets/CopyField";
import { Dialog } from "../widgets/Dialog";
import { ErrorText } from "../widgets/Form";
import { Rounds } from "./Rounds";
import { SignUpSheet } from "./SignUpSheet";
import { askTournament, keepOrganiserToken, organiserTokens } from "./tournamentApi";

const REFRESH_MS = 2000;
const NEXT_RACE_MS = 3000;

/** A tournament's one page: its sign-up, and then its live bracket. `&watch` hides the buttons. */
export function TournamentPage({ id }: { id: string }) {
  const { value: bracket, error, refresh } = usePolling(id, () => askTournament(id), REFRESH_MS);
  const { watching } = address.value;
  useWakeLock();
  useEffect(() => takeTokenFromLink(id), [id]);
  useNextRace(watching ? null : (bracket?.your_room ?? null));
  if (!bracket || (error instanceof Refusal && error.code === "not_found"))
    return (
      <MenuLayout>
        <p role="status">{error ? errorMessage(error) : "Finding the tournament…"}</p>
        <button type="button" onClick={goHome}>
          Back to the start
        </button>
      </MenuLayout>
    );
  return (
    <main class="screen tournament">
      <DemoRace />
      <header class="card row space-between">
        <div>
          <h1 class="name-row">
            <bdi>{bracket.name}</bdi>
          </h1>
          <p class="secondary-text" role="status">
            {error ? "Reconnecting…" : statusOf(bracket)}
          </p>
        </div>
        {!watching && <Buttons bracket={bracket} />}
      </header>
      <MaintenanceNotice />
      {bracket.champion && (
        <p class="banner champion">
          <bdi>{bracket.champion.name}</bdi> is the champion!
        </p>
      )}
      {bracket.phase === "sign_up" ? (
        <SignUpSheet bracket={bracket} onChange={refresh} />
      ) : (
        <Rounds bracket={bracket} />
      )}
    </main>
  );
}

function takeTokenFromLink(id: string): void {
  const token = new URLSearchParams(location.hash.slice(1)).get("organiser");
  if (!token) return;
  if (!organiserTokens.value[id]) keepOrganiserToken({ id, token });
  history.replaceState(null, "", tournamentLink(id));
}

/** Goes to each of a driver's heats once. Someone who then leaves it has a button to go back by. */
function useNextRace(code: string | null): void {
  useEffect(() => {
    if (!code || readStored("sessionStorage", "heat-entered", "") === code) return;
    const timer = setTimeout(() => {
      writeStored("sessionStorage", "heat-entered", code);
      enterRoom({ code });
    }, NEXT_RACE_MS);
    return () => clearTimeout(timer);
  }, [code]);
}

function statusOf({ phase, you, your_room, rounds, champion }: Bracket): string {
  if (phase === "finished")
    return champion ? "The tournament is over." : "Nobody turned up to the last races.";
  if (your_room) return "Your race is ready.";
  const own = rounds[rounds.length - 1]?.heats
    .flatMap(({ drivers }) => drivers)
    .find(({ id }) => id === you);
  if (you === null) return phase === "sign_up" ? "The sign-up is open." : "The tournament is on.";
  if (phase === "sign_up") return "You are in. Keep this page open, and it takes you to your race.";
  return own?.through
    ? "You are through! Stay here for your next race."
    : "You are out, but you can watch any race.";
}

function Buttons({ bracket: { id, your_room } }: { bracket: Bracket }) {
  const link = tournamentLink(id, useShareablePage());
  const token = organiserTokens.value[id];
  const { run, error } = useAction(goHome);
  return (
    <div class="row">
      {your_room && (
        <button type="button" class="primary" onClick={() => enterRoom({ code: your_room })}>
          Go to your race
        </button>
      )}
      <Dialog title={token ? "Organise" : "Links"}>
        <p>For a stream or a TV. It shows the bracket, with no buttons.</p>
        <CopyField label="Bracket link" text={`${link}&watch`} />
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
    </div>
  );
}
