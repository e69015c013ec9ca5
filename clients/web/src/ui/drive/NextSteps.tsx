import { t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import { onPress } from "../../input/onPress";
import type { LapReport, RaceInfo, TrialStatus } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { ChallengeDialog } from "./ChallengeDialog";
import { changeDrive } from "./driveAddress";
import { TargetLine } from "./GhostDialog";
import { chaseLabel } from "./lapWording";
import { Shortcut, TryAgainButton } from "./TryAgainButton";
import { useNextRoute } from "./useNextRoute";

/** A lap that has just ended, and the trial that it was driven in. */
export interface LapProps {
  session: RoomSession;
  race: RaceInfo;
  report: LapReport;
  status: TrialStatus;
}

/** What to do after a lap. One button stands out, and it is the likeliest. */
export function NextSteps({ session, race, report, status }: LapProps) {
  const { next, against, beaten } = report;
  const car = race.racers[0]?.car ?? "";
  const nextRoute = useNextRoute(race, car);
  const answering = against?.kind === "challenge";
  const hasWon = answering && (status.best ?? Infinity) < against.time;
  const chaseNext =
    (beaten || hasWon) && next && next.ghost !== status.chasing?.ghost ? next : null;
  const movesOn = status.medal === "gold" && !answering && nextRoute;

  const chase = () => {
    changeDrive({ ghost: chaseNext?.kind === "medal" ? "medal" : chaseNext?.ghost, car });
    session.send({ type: "start" });
  };
  const [seat] = session.mySeats.value;
  const tryWithoutHelp = (seat: number) => {
    session.help.choose(seat, false);
    session.send({ type: "start" });
  };
  const goOn = () => nextRoute && changeDrive(nextRoute.to);
  // A trial has no items, so that button is free. It does nothing in mid-race, in case of a slip.
  const hasShortcut = session.results.value !== null;
  useEffect(
    () => (hasShortcut ? onPress("item", goOn) : undefined),
    [hasShortcut, JSON.stringify(nextRoute?.to)],
  );

  return (
    <div class="next-steps small-buttons">
      {next && beaten && !chaseNext && !answering && next.kind !== "best" && (
        <p class="next-target">
          <span class="secondary-text">
            {t({
              message: "Next",
              context: "next target",
              comment: "Before the next lap time to beat. Short",
            })}
          </span>
          <TargetLine target={next} />
        </p>
      )}
      <TryAgainButton session={session} primary={!movesOn && !hasWon} />
      {seat?.assist && (
        <button type="button" onClick={() => tryWithoutHelp(seat.seat)}>
          {t({
            message: "Try without help",
            comment: "Button: drive again with steering help off",
          })}
        </button>
      )}
      {chaseNext && (
        <button type="button" onClick={chase}>
          {chaseLabel(chaseNext)}
        </button>
      )}
      <div class={hasWon ? "challenge likeliest" : "challenge"}>
        <ChallengeDialog session={session} race={race} status={status} answering={answering} />
      </div>
      {nextRoute && (
        <button type="button" class={movesOn ? "primary next-route" : "next-route"} onClick={goOn}>
          <bdi>
            {t({
              message: `On to ${{ routeTitle: nextRoute.title }}`,
              comment: "Button: drive that route next",
            })}
          </bdi>{" "}
          {hasShortcut && <Shortcut action="item" />}
        </button>
      )}
    </div>
  );
}
