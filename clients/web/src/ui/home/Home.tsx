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
      <h2 id="on-your-own">On your own</h2>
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
  const errorText = useSignal("");
  const oneAtATime = useOneAtATime();

  const attempt = (request: () => Promise<void>) =>
    oneAtATime(() =>
      request().catch((error) => {
        errorText.value = errorMessage(error);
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
      <h2 id="with-others">With others</h2>
      <div class="inline-form">
        <NameField />
        <SettingsButton />
      </div>
      <button type="button" class="big" onClick={() => attempt(() => raceNow())}>
        Race now
      </button>
      <div class="row actions">
        <button type="button" onClick={() => create({ bots: 3 })}>
          Create a room
        </button>
        <button type="button" onClick={() => create({ catch_up: true }, { tv: true })}>
          Host on a TV
        </button>
      </div>
      <form
        class="inline-form"
        onSubmit={(event) => {
          event.preventDefault();
          join(code.value, { password: password.value });
        }}
      >
        <label class="field">
          <span>Room code</span>
          <input
            class="code"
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
          Join
        </button>
        <button
          type="button"
          disabled={!codeComplete}
          onClick={() => join(code.value, { password: password.value, watching: true })}
        >
          Watch
        </button>
      </form>
      <p class="error-message" role="alert">
        {errorText}
      </p>
      <PublicRooms onEnter={(code, watching) => join(code, { watching })} />
    </section>
  );
}

/** All that few people come for. */
function MoreLinks() {
  const site = useSite();
  return (
    <nav class="home-more" aria-label="More">
      <Link to={{ records: "" }}>Records</Link>
      <LessonLink />
      {site?.recording && <NewTournamentDialog />}
      {site?.uploads && <a href="?edit">Editor</a>}
      <BackupDialog />
      {site?.uploads && <ReplayFileButton>Play a replay file</ReplayFileButton>}
    </nav>
  );
}

/** For someone who has left a room or closed its tab, while it is open. */
function WayBack() {
  const held = lastSeat();
  const seat = held && !tournamentOfHeat(held.code) ? held : null;
  const room = useRequest(["last room", seat?.code], async () => seat && findRoom(seat.code)).value;
  if (!seat || !room) return null;
  const goBack = () => {
    storedName.value = seat.name;
    enterRoom(room);
  };
  return (
    <button type="button" onClick={goBack}>
      Back to {room.name ? <bdi>{room.name}</bdi> : `room ${room.code}`}
    </button>
  );
}

/** For an entrant or an organiser, until their tournament is over. */
function WayBackToTournament() {
  const id = lastTournament.value;
  const bracket = useRequest(["last tournament", id], async () =>
    id ? askTournament(id) : null,
  ).value;
  if (!bracket || bracket.phase === "finished") return null;
  return (
    <button type="button" onClick={() => goToTournament(id)}>
      Back to <bdi>{bracket.name}</bdi>
    </button>
  );
}
