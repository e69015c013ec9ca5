import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useSignal } from "@preact/signals";
import { usingTouch } from "../../input/touch";
import { createRoom, errorMessage, findRoom } from "../../net/httpApi";
import { lastSeat } from "../../net/lastSeat";
import type { NewRoom } from "../../net/protocol";
import { DailyCard } from "../daily/DailyCard";
import { useOneAtATime } from "../doubleClicks";
import { Link } from "../Link";
import { LessonLink, LessonOffer, useIsLessonOffered } from "../lesson/LessonOffer";
import { MedalsLink } from "../medals/MedalsLink";
import { goToTournament, readTypedAddress } from "../pageAddress";
import { type EntryOptions, enterRoom, raceNow } from "../room/JoinRoom";
import { LanguageButton } from "../settings/LanguagePicker";
import { SettingsButton } from "../settings/SettingsButton";
import { tournamentOfHeat } from "../tournament/heatRoom";
import { NewTournamentDialog } from "../tournament/NewTournamentDialog";
import { askTournament, lastTournament } from "../tournament/tournamentApi";
import { useRequest } from "../useQueries";
import { useSite } from "../useServerData";
import { BackupDialog } from "./BackupDialog";
import { MaintenanceNotice } from "./MaintenanceNotice";
import { MenuBackdrop } from "./MenuLayout";
import { NameField, storedName } from "./NameField";
import { OwnHistory } from "./OwnHistory";
import { PublicRooms } from "./PublicRooms";
import { ReplayFileButton, ReplayFileDrop } from "./replayFile";

/** The home page: a card for someone alone, a card for a party, and a line for the rest. */
export function Home() {
  return (
    <MenuBackdrop class="front-page">
      <div class="home-notices">
        <MaintenanceNotice />
        <WayBack />
        <WayBackToTournament />
      </div>
      <Alone />
      <WithOthers />
      <MoreLinks />
      <ReplayFileDrop />
    </MenuBackdrop>
  );
}

/** It has the page's one gold button: the lesson for a newcomer, and after that the medals. */
function Alone() {
  return (
    <section class="card" aria-labelledby="on-your-own">
      <h2 id="on-your-own">
        {t({ message: "On your own", comment: "Heading over the ways to play alone" })}
      </h2>
      <LessonOffer />
      <MedalsLink primary={!useIsLessonOffered()} />
      <DailyCard />
      <OwnHistory />
    </section>
  );
}

/** The ways to start, join or watch a room. */
function WithOthers() {
  const code = useSignal("");
  const password = useSignal("");
  const failure = useSignal<unknown>(null);
  const oneAtATime = useOneAtATime();

  const attempt = (request: () => Promise<void>) =>
    oneAtATime(() =>
      request().catch((error) => {
        failure.value = error;
      }),
    );
  const create = (options: NewRoom, how?: EntryOptions) =>
    attempt(async () => enterRoom(await createRoom(options), how));
  const join = (code: string, how: EntryOptions) =>
    attempt(async () => {
      const room = await findRoom(code);
      // A phone is first asked whether it is to play with the room's TV.
      enterRoom(room, { ask: usingTouch.value && room.screens > 0, ...how });
    });
  const codeComplete = code.value.length >= 2;

  return (
    <section class="card" aria-labelledby="with-others">
      <h2 id="with-others">
        {t({ message: "With others", comment: "Heading over the ways to play together" })}
      </h2>
      <div class="inline-form">
        <NameField />
        <LanguageButton />
        <SettingsButton />
      </div>
      <button type="button" class="big" onClick={() => attempt(() => raceNow())}>
        {t({ message: "Race now", comment: "Button: join a public race at once" })}
      </button>
      <div class="row actions">
        <button type="button" onClick={() => create({ bots: 3 })}>
          {t`Create a room`}
        </button>
        <button type="button" onClick={() => create({ catch_up: true }, { tv: true })}>
          {t({
            message: "Host on a TV",
            comment: "Button: open a room with this screen as its TV",
          })}
        </button>
      </div>
      <form
        class="inline-form join-by-code"
        onSubmit={(event) => {
          event.preventDefault();
          join(code.value, { password: password.value });
        }}
      >
        <label class="field">
          <span>{t`Room code`}</span>
          <input
            class="code"
            dir="ltr"
            value={code}
            placeholder="•••••"
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
            onInput={(event) => {
              const typed = readTypedAddress(event.currentTarget.value);
              code.value = event.currentTarget.value = typed.code.slice(0, 13);
              password.value = typed.password ?? "";
            }}
          />
        </label>
        <button type="submit" disabled={!codeComplete}>
          {t({ message: "Join", comment: "Button: enter a room. Keep it short" })}
        </button>
        <button
          type="button"
          disabled={!codeComplete}
          onClick={() => join(code.value, { password: password.value, watching: true })}
        >
          {t`Watch`}
        </button>
      </form>
      <p class="error-message" role="alert">
        {failure.value !== null && errorMessage(failure.value)}
      </p>
      <PublicRooms onEnter={(code, watching) => join(code, { watching })} />
    </section>
  );
}

/** All that few people come for. */
function MoreLinks() {
  const site = useSite();
  return (
    <nav
      class="home-more"
      aria-label={t({ message: "More", comment: "Names the home page's row of other links" })}
    >
      <Link to={{ records: "" }}>{t({ message: "Records", comment: "The best lap times" })}</Link>
      <LessonLink />
      {site?.recording && <NewTournamentDialog />}
      {site?.uploads && <a href="?edit">{t({ message: "Editor", comment: "The table editor" })}</a>}
      <BackupDialog />
      {site?.uploads && <ReplayFileButton>{t`Play a replay file`}</ReplayFileButton>}
    </nav>
  );
}

/** For someone who has left a room or closed its tab, while it is open. */
function WayBack() {
  const held = lastSeat();
  const seat = held && !tournamentOfHeat(held.code) ? held : null;
  const room = useRequest(["last-room", seat?.code], async () => seat && findRoom(seat.code)).value;
  if (!seat || !room) return null;
  const { name: roomName, code } = room;
  const goBack = () => {
    storedName.value = seat.name;
    enterRoom(room);
  };
  return (
    <button type="button" onClick={goBack}>
      {roomName ? (
        <Trans>
          Back to <bdi>{roomName}</bdi>
        </Trans>
      ) : (
        t`Back to room ${code}`
      )}
    </button>
  );
}

/** For an entrant or an organiser, until their tournament is over. */
function WayBackToTournament() {
  const id = lastTournament.value;
  const bracket = useRequest(["last-tournament", id], async () =>
    id ? askTournament(id) : null,
  ).value;
  if (!bracket || bracket.phase === "finished") return null;
  const tournamentName = bracket.name;
  return (
    <button type="button" onClick={() => goToTournament(id)}>
      <Trans>
        Back to <bdi>{tournamentName}</bdi>
      </Trans>
    </button>
  );
}
