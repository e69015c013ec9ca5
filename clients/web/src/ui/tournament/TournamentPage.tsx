import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { readStored, writeStored } from "../../browserStorage";
import { errorMessage, PageError, Refusal } from "../../net/httpApi";
import { MaintenanceNotice } from "../home/MaintenanceNotice";
import { MenuLayout } from "../home/MenuLayout";
import { address, goHome, tournamentLink } from "../pageAddress";
import { enterRoom } from "../room/JoinRoom";
import { useWakeLock } from "../room/useWakeLock";
import { useRequest } from "../useQueries";
import { HEAT_ENTERED } from "./heatRoom";
import { NameForm } from "./SignUpSheet";
import { TournamentStage } from "./TournamentStage";
import { adoptOrganiserToken, askTournament } from "./tournamentApi";

const REFRESH_MS = 2000;
const NEXT_RACE_MS = 3000;

/** A tournament's one page, from its sign-up to its champion. `&watch` hides the buttons. */
export function TournamentPage({ id }: { id: string }) {
  const {
    value: bracket,
    error,
    refresh,
  } = useRequest(["bracket", id], () => askTournament(id), REFRESH_MS);
  const { watching } = address.value;
  useWakeLock();
  const linkError = useOrganisersLink(id, bracket !== null && !error, refresh);
  useNextRace(watching || bracket?.your_name_is_blocked ? null : (bracket?.your_room ?? null));
  const isMissing = error instanceof Refusal && error.code === "not_found";
  if (!bracket || isMissing)
    return (
      <MenuLayout>
        <p role="status">
          {error ? errorMessage(error) : t`Finding the tournament…`}
          {Boolean(error) && !isMissing && ` ${t`Trying again…`}`}
        </p>
        <button type="button" onClick={goHome}>
          {t`Back to the start`}
        </button>
      </MenuLayout>
    );
  return (
    <TournamentStage key={id} bracket={bracket} isOffline={Boolean(error)} onChange={refresh}>
      <MaintenanceNotice />
      {Boolean(linkError) && (
        <p class="card error-message" role="alert">
          {errorMessage(linkError)}
        </p>
      )}
      {bracket.your_name_is_blocked && bracket.phase === "racing" && !watching && (
        <section class="card" aria-label={t`Your name`}>
          <p>{t`Your name is no longer allowed on this server. Choose another to race on.`}</p>
          <NameForm bracket={bracket} onChange={refresh} />
        </section>
      )}
    </TournamentStage>
  );
}

/** Takes the token from an organiser's link once the server answers. Gives an error, if any. */
function useOrganisersLink(id: string, serverAnswers: boolean, onTaken: () => void): unknown {
  const [error, setError] = useState<unknown>();
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  useEffect(() => {
    const token = new URLSearchParams(hash.slice(1)).get("organiser");
    if (!token || !serverAnswers) return;
    const finish = (isRight: boolean) => {
      setError(
        isRight
          ? undefined
          : new PageError(() => t`That organiser's link is not right. It may have been cut short.`),
      );
      history.replaceState(null, "", tournamentLink(id));
      setHash("");
      onTaken();
    };
    adoptOrganiserToken(id, token).then(finish, setError);
  }, [id, hash, serverAnswers]);
  return error;
}

/** Goes to each of a driver's heats once. Someone who then leaves it has a button to go back by. */
function useNextRace(code: string | null): void {
  useEffect(() => {
    if (!code || readStored("sessionStorage", HEAT_ENTERED, "") === code) return;
    const timer = setTimeout(() => {
      writeStored("sessionStorage", HEAT_ENTERED, code);
      enterRoom({ code });
    }, NEXT_RACE_MS);
    return () => clearTimeout(timer);
  }, [code]);
}
