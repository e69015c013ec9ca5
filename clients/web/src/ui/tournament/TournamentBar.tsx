import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import type { Bracket } from "../../net/protocol";
import { useShareablePage } from "../lobby/Invite";
import { address, goHome, tournamentLink } from "../pageAddress";
import { enterRoom } from "../room/JoinRoom";
import { LanguageButton } from "../settings/LanguagePicker";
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
        <p role="status">{isOffline ? t`Reconnecting…` : !watching && statusOf(bracket)}</p>
      </div>
      {code ? (
        <button type="button" class="primary big" onClick={() => enterRoom({ code })}>
          {t`Go to your race`}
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
    return champion ? t`The tournament is over.` : t`Nobody turned up to race.`;
  if (your_room) return t`Your race is ready.`;
  if (entrants.find(({ id }) => id === you)?.withdrawn)
    return t({
      message: "You are no longer in it, but you can watch any race.",
      comment: "“It” is the tournament",
    });
  const own = rounds[rounds.length - 1]?.heats
    .flatMap(({ drivers }) => drivers)
    .find(({ id }) => id === you);
  if (you === null) return phase === "sign_up" ? t`The sign-up is open.` : t`The tournament is on.`;
  if (phase === "sign_up")
    return t`You are in. Keep this page open, and it takes you to your race.`;
  return own?.through
    ? t`You are through! Stay here for your next race.`
    : t`You are out, but you can watch any race.`;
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
        <Dialog title={t`Drivers`}>
          <Entrants bracket={bracket} onChange={onChange} />
        </Dialog>
      )}
      <Dialog
        title={
          token
            ? t({ message: "Organise", comment: "Button: the tools of a tournament's organiser" })
            : t({ message: "Links", comment: "Web addresses" })
        }
      >
        <p>{t`For a stream or a TV. It follows the whole tournament, and needs no clicks.`}</p>
        <CopyField
          label={t({ message: "Watch link", comment: "A link for spectators" })}
          text={`${link}&watch`}
        />
        {token && (
          <>
            <p>{t`To run the tournament from another device. Keep it to yourself.`}</p>
            <CopyField label={t`Organiser's link`} text={`${link}#organiser=${token}`} />
            <ConfirmButton
              label={t`Delete the tournament…`}
              confirmLabel={t({
                message: "Delete it",
                comment: "Confirms deleting a tournament",
                context: "tournament",
              })}
              onConfirm={() => run(() => askTournament(id, "DELETE"))}
            >
              {t({
                message: "Delete it, with its bracket? This cannot be undone.",
                comment: "“It” is the tournament",
              })}
            </ConfirmButton>
            <ErrorText text={error} />
          </>
        )}
      </Dialog>
      {phase === "sign_up" && <LanguageButton />}
      <button type="button" onClick={goHome}>
        {t({ message: "Home", comment: "Button: to the home page" })}
      </button>
    </>
  );
}
