import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { isCrowded } from "../../../fieldSize";
import { modeOf } from "../../../modes";
import type { RaceInfo, Result, Results } from "../../../net/protocol";
import { personName } from "../../../serverText/names";
import { clockTime } from "../../format";
import { address } from "../../pageAddress";
import { Reel } from "../../replay/Reel";
import { BackToSeats } from "../../room/BackToSeats";
import { Ballot } from "../../room/Ballot";
import { CupStandings } from "../../room/CupStandings";
import { PublicLapsQuestion } from "../../room/PublicLapsQuestion";
import { RoomButtons } from "../../room/RoomButtons";
import { StartButtons, StartStatus } from "../../room/StartButtons";
import { useElementSize } from "../../useElementSize";
import { RadioGroup } from "../../widgets/RadioGroup";
import { JoinCode } from "../JoinCode";
import { isWide, linesPerColumn } from "./columns";
import { NextRace } from "./NextRace";
import { Podium } from "./Podium";
import { FateNote, RecordNotes, ReplayLinks } from "./ReplayLinks";
import { ResultsTable } from "./ResultsTable";
import { teamHeadline } from "./TeamScores";
import { type ShownResults, useResultsReel } from "./useResultsReel";

/** A TV that has room for one table turns to the cup's after this. */
const CUP_AFTER_MS = 10_000;
/** A screen that only watches has nobody to press a button, so it moves on by itself. */
const WATCHED_MS = { withNoReel: 20_000, afterReel: 8000 };

interface Props extends ShownResults {
  backToLobby(): void;
  /** In place of a room's ways on and out. */
  whatNext?: ComponentChildren;
  /** In place of who won. */
  banner?: string;
}

/** The podium and the results, with the way on to the next race and the way out. */
export function ResultsScreen(props: Props) {
  const { session, room, race, results, isTv, backToLobby, whatNext, banner } = props;
  const cup = room.cup?.done && modeOf(race).cup ? room.cup : null;
  const cupWinner = cup && cup.done >= cup.races ? cup.standings[0] : undefined;
  const element = useRef<HTMLDivElement>(null);
  const wide = isWide(useElementSize(element));
  const long = isCrowded(race) || isCrowded({ racers: cup?.standings ?? [] });
  const perColumn = (lines: number) => (wide && long ? linesPerColumn(lines) : undefined);
  const chosenTab = useSignal<string | null>(null);
  const tab = chosenTab.value ?? (cupWinner && !isTv ? "cup" : "race");
  useEffect(() => {
    const turnToCup = () => {
      chosenTab.value ??= "cup";
    };
    const timer = isTv ? setTimeout(turnToCup, CUP_AFTER_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isTv, chosenTab]);
  const reel = useResultsReel({ session, room, race, results, isTv });
  const movesOn = address.value.watching && !reel.playing && !reel.isFetching;
  useEffect(() => {
    const waitMs = reel.hasPlayed ? WATCHED_MS.afterReel : WATCHED_MS.withNoReel;
    const timer = movesOn ? setTimeout(backToLobby, waitMs) : undefined;
    return () => clearTimeout(timer);
  }, [movesOn]);
  const classes = [
    cup && "with-cup",
    cup && `showing-${tab}`,
    long ? "long" : "short",
    wide && "wide",
    reel.playing && "with-reel",
  ];
  return (
    <div ref={element} class={["screen", "results", ...classes].filter(Boolean).join(" ")}>
      <header>
        <h1 class="banner">
          {banner
            ? banner
            : cupWinner && cup?.teams.length
              ? teamHeadline(cup.teams, "cup")
              : cupWinner
                ? cupHeadline(personName(cupWinner.name))
                : headline(race, results)}
        </h1>
        {(cupWinner || !nobodyLapped(race, results)) && (
          <Podium standings={cup && cupWinner ? cup.standings : results.standings} />
        )}
      </header>
      {reel.playing && (
        <div class="reel-window">
          <Reel {...reel.playing} onEnd={reel.toggle} />
        </div>
      )}
      <section class="card scores" aria-label={t`Results`}>
        {cup && (
          <RadioGroup
            label={t({
              message: "Show",
              comment: "Names the choice between this race's results and the cup's",
            })}
            variant="tabs"
            selected={tab}
            onChange={(chosen) => {
              chosenTab.value = chosen;
            }}
            choices={[
              { value: "race", name: t`This race` },
              { value: "cup", name: t`The cup` },
            ]}
          />
        )}
        <FateNote session={session} results={results} />
        <div class="this-race">
          <ResultsTable
            session={session}
            room={room}
            race={race}
            results={results}
            perColumn={perColumn(results.standings.length)}
          />
          <RecordNotes session={session} race={race} results={results} />
        </div>
        {cup && (
          <CupStandings session={session} cup={cup} perColumn={perColumn(cup.standings.length)} />
        )}
      </section>
      <section class="card what-next" aria-label={t`What next`}>
        {whatNext ?? (
          <>
            <PublicLapsQuestion session={session} />
            <BackToSeats session={session} room={room} />
            <div class="row space-between">
              <NextRace session={session} room={room} />
              {isTv && <JoinCode room={room} />}
            </div>
            <Ballot session={session} room={room} />
            <StartStatus session={session} room={room} />
            <div class="row actions">
              <StartButtons
                session={session}
                room={room}
                startLabel={cup && !cupWinner ? t`Next race` : t`Race again`}
              />
            </div>
            <div class="row ways-out">
              <RoomButtons session={session} room={room} />
              <button type="button" onClick={backToLobby}>{t`Back to the lobby`}</button>
              {reel.offered && (
                <button type="button" disabled={reel.isFetching} onClick={reel.toggle}>
                  {t({ message: "Highlights", comment: "A race's best moments, played again" })}
                </button>
              )}
              <ReplayLinks session={session} race={race} results={results} />
            </div>
          </>
        )}
      </section>
    </div>
  );
}

function nobodyLapped(race: RaceInfo, { standings }: Results): boolean {
  return modeOf(race).against_clock && standings[0]?.best_lap === null;
}

function headline(race: RaceInfo, results: Results) {
  if (nobodyLapped(race, results)) return t`No lap was set`;
  if (results.teams.length) return teamHeadline(results.teams, "race");
  const { points, best_lap, ...winner } = results.standings[0] as Result;
  const name = personName(winner.name);
  if (points !== null)
    return (
      <Trans>
        <bdi>{name}</bdi> is the champion!
      </Trans>
    );
  if (!modeOf(race).against_clock)
    return (
      <Trans>
        <bdi>{name}</bdi> wins!
      </Trans>
    );
  const time = clockTime(best_lap);
  return (
    <Trans comment="Drove the fastest lap, in this time">
      <bdi>{name}</bdi> laps in {time}
    </Trans>
  );
}

function cupHeadline(name: string) {
  return (
    <Trans>
      <bdi>{name}</bdi> wins the cup!
    </Trans>
  );
}
