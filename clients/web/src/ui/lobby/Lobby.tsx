import { t } from "@lingui/core/macro";
import { hasKeyboard } from "../../input/keyboard";
import type { RoomInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { SurpriseButton } from "../daily/SurpriseButton";
import { DemoRace } from "../home/DemoRace";
import { address } from "../pageAddress";
import { BackToSeats } from "../room/BackToSeats";
import { Ballot } from "../room/Ballot";
import { NoScreenWarning } from "../room/NoScreenWarning";
import { PublicLapsQuestion } from "../room/PublicLapsQuestion";
import { RoomButtons } from "../room/RoomButtons";
import { StartButtons, StartStatus } from "../room/StartButtons";
import { TakeoverLobby } from "../takeover/TakeoverLobby";
import { HeatNotice } from "../tournament/heatRoom";
import { AddPlayerDialog } from "./AddPlayerDialog";
import { ChosenRace } from "./ChosenRace";
import { DriversCard } from "./DriversCard";
import { EveningPicker } from "./EveningPicker";
import { Invite } from "./Invite";
import { OptionsDialog } from "./OptionsDialog";
import { OwnChoices } from "./OwnChoices";
import { changeRace, racesDoneInCup } from "./raceChanges";

interface Props {
  session: RoomSession;
  room: RoomInfo;
}

/** The screen between races: the way in, who is here, and what will be raced. */
export function Lobby({ session, room }: Props) {
  if (room.takeover)
    return <TakeoverLobby session={session} room={room} takeover={room.takeover} />;
  const { watching } = address.value;
  const [isHost, me] = [session.isHost.value, session.me.value];
  const opened = isHost || room.founder === me?.member;
  const addsPlayers =
    hasKeyboard.value && !room.tournament && (opened || !(watching || me?.controller));
  const midCup = racesDoneInCup(room) > 0;
  // One stray tap on another evening would end a cup that is under way.
  const picksEvening = isHost && !midCup && !room.ballot.length;
  const classes = ["screen", "lobby", watching && "tv", isHost && "hosting"];
  return (
    <main class={classes.filter(Boolean).join(" ")}>
      {!me?.controller && <DemoRace tableRoute={room.options} />}
      <section class="card way-in" aria-label={t`The room`}>
        {room.tournament || (me?.controller && !isHost) ? (
          <h1 class="name-row">
            <bdi>{room.options.name || t`Room ${{ code: room.code }}`}</bdi>
          </h1>
        ) : (
          <Invite session={session} />
        )}
        {room.tournament && <HeatNotice room={room} tournament={room.tournament} />}
        {!room.tournament && room.message && (
          <p class="notice" dir="auto">
            {room.message}
          </p>
        )}
        <NoScreenWarning session={session} />
        <PublicLapsQuestion session={session} />
        <BackToSeats session={session} room={room} />
      </section>
      <OwnChoices session={session} room={room} />
      <section class="card chosen-race" aria-label={t`The next race`}>
        {picksEvening && <EveningPicker session={session} room={room} />}
        <Ballot session={session} room={room} />
        <ChosenRace room={room} large={Boolean(watching) && !isHost && !room.ballot.length}>
          {isHost && (
            <div class="table-buttons">
              {!room.ballot.length && (
                <SurpriseButton
                  label={t({
                    message: "Surprise us",
                    comment: "A small button that makes a random table",
                  })}
                  onMade={({ name }) => changeRace(session, room, { table: name })}
                />
              )}
              <OptionsDialog session={session} room={room} />
            </div>
          )}
        </ChosenRace>
      </section>
      <DriversCard session={session} room={room} />
      <footer class="card row">
        <RoomButtons session={session} room={room} />
        <StartStatus session={session} room={room} />
        <div class="row next-step">
          {addsPlayers && <AddPlayerDialog session={session} room={room} />}
          <StartButtons
            session={session}
            room={room}
            startLabel={midCup ? t`Next race` : t`Start the race`}
          />
        </div>
      </footer>
    </main>
  );
}
