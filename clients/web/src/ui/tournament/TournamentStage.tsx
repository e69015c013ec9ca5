import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { last } from "../../arrays";
import type { Bracket } from "../../net/protocol";
import { address } from "../pageAddress";
import { MuteButton } from "../widgets/MuteButton";
import { TablePicture } from "../widgets/TablePicture";
import { BracketChart } from "./bracket/BracketChart";
import { Champion } from "./Champion";
import { RaceHeadline, RoundHeadline } from "./headlines";
import { findHeat, type PlacedHeat } from "./heatWording";
import type { HeatWatcher, ShownHeat } from "./live/heatWatcher";
import { LiveRacing } from "./live/LiveRacing";
import { useHeatWatcher, useLiveHeats } from "./live/useLiveHeats";
import { SignUpPoster } from "./SignUpPoster";
import { SignUpSheet } from "./SignUpSheet";
import { TournamentBar } from "./TournamentBar";

interface Props {
  bracket: Bracket;
  isOffline: boolean;
  onChange(): void;
  /** Notices, which go between the bar and the rest. */
  children: ComponentChildren;
}

/** Shows whichever is due of the sign-up, the racing, the bracket and the champion. */
export function TournamentStage({ bracket, isOffline, onChange, children }: Props) {
  const { phase, champion } = bracket;
  const { watching } = address.value;
  const [wantsBracket, setWantsBracket] = useState(false);
  useEffect(() => setWantsBracket(false), [phase]);
  const isCalled = bracket.your_room !== null && !watching;
  const live = useLiveHeats(bracket);
  const watcher = useHeatWatcher(live, phase !== "sign_up" && !isCalled && !wantsBracket);
  const shown = watcher.shown.value;
  useEffect(() => void (shown?.over && onChange()), [shown?.over]);
  const placed = shown && findHeat(bracket, shown.session.code);
  const racing = shown && placed && !(shown.over && champion) ? { shown, placed } : null;
  const isOn = !isCalled && live.some(({ stage }) => stage === "racing");
  const watch = (code: string) => {
    watcher.pinned.value = code;
    setWantsBracket(false);
  };
  const ending = !racing && !wantsBracket && champion;
  const otherView = wantsBracket
    ? champion
      ? t`Champion`
      : isOn &&
        t({
          message: "Racing",
          comment: "Button: go from the bracket to the live races",
          context: "view",
        })
    : (racing || ending) &&
      t({ message: "Bracket", comment: "The chart of a tournament's rounds" });
  // Once there is nothing else to show, the next racing is not missed for a choice long forgotten.
  useEffect(() => void (!otherView && setWantsBracket(false)), [otherView]);

  return (
    <main class={watching ? "tournament unattended" : "tournament"}>
      <Backdrop bracket={bracket} />
      <TournamentBar
        bracket={bracket}
        isOffline={
          isOffline || (racing?.shown.over === false && !racing.shown.session.online.value)
        }
        onChange={onChange}
        headline={
          racing ? (
            <RaceHeadline {...racing} />
          ) : (
            <RoundHeadline {...{ bracket, live }} full={watcher.full.value} />
          )
        }
      >
        {racing && <PinButton watcher={watcher} {...racing} />}
        {otherView && !watching && (
          <button type="button" onClick={() => setWantsBracket(!wantsBracket)}>
            {otherView}
          </button>
        )}
        {racing && <MuteButton />}
      </TournamentBar>
      <div class="tournament-notices">{children}</div>
      <div class="tournament-stage">
        {racing ? (
          <LiveRacing {...{ bracket, live, watcher }} {...racing} />
        ) : ending ? (
          <Champion bracket={bracket} champion={ending} reelCosts={watcher.reelCosts} />
        ) : phase !== "sign_up" ? (
          <BracketChart {...{ bracket, live, onChange }} onWatch={isCalled ? undefined : watch} />
        ) : watching ? (
          <SignUpPoster bracket={bracket} />
        ) : (
          <SignUpSheet bracket={bracket} onChange={onChange} />
        )}
      </div>
    </main>
  );
}

/** The round's table with no cars on it, which could be taken for the racing. */
function Backdrop({ bracket }: { bracket: Bracket }) {
  const [firstTable = "", firstRoute = "main"] = bracket.tables[0]?.split("/") ?? [];
  const { table = firstTable, route = firstRoute } = last(bracket.rounds) ?? {};
  return (
    <div class="tournament-backdrop">
      <TablePicture table={table} route={route} large />
    </div>
  );
}

function PinButton(props: { watcher: HeatWatcher; shown: ShownHeat; placed: PlacedHeat }) {
  const { watcher, shown, placed } = props;
  if (shown.over || placed.round.heats.length === 1) return null;
  const isPinned = watcher.pinned.value === shown.session.code;
  const toggle = () => {
    watcher.pinned.value = isPinned ? null : shown.session.code;
  };
  return (
    <button type="button" class="pin" aria-pressed={isPinned} onClick={toggle}>
      {isPinned
        ? t({ message: "Pinned", comment: "The view stays on this heat" })
        : t({ message: "Pin", comment: "Verb: keep the view on this heat" })}
    </button>
  );
}
