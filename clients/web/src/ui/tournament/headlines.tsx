// What the bar says of the screen below it.

import { plural, t } from "@lingui/core/macro";
import { last } from "../../arrays";
import type { Bracket, LiveHeat } from "../../net/protocol";
import { personName, roundTitle } from "../../serverText/names";
import { listOf } from "../format";
import { linesOf } from "./HeatLines";
import { fullHeatTitle, type PlacedHeat, stakesOf } from "./heatWording";
import type { ShownHeat } from "./live/heatWatcher";

const NAMES_AWAITED = 4;

export function RaceHeadline({ shown, placed }: { shown: ShownHeat; placed: PlacedHeat }) {
  const racers = shown.session.race.value?.racers ?? [];
  const hasBots =
    racers.some(({ person }) => person === null) ||
    shown.live.drivers.some((each) => each.stand_in);
  return (
    <>
      <h2>{fullHeatTitle(placed)}</h2>
      <p class="stakes">{stakesOf(placed, hasBots)}</p>
    </>
  );
}

function waitingFor(awaited: string[]): string {
  if (awaited.length <= NAMES_AWAITED) return t`Waiting for ${{ names: listOf(awaited) }}`;
  const [first, second, third] = awaited;
  const others = awaited.length - 3;
  return plural(others, {
    one: `Waiting for ${first}, ${second}, ${third} and # more`,
    other: `Waiting for ${first}, ${second}, ${third} and # more`,
  });
}

export function RoundHeadline(props: { bracket: Bracket; live: LiveHeat[]; full: string[] }) {
  const { bracket, live, full } = props;
  const round = last(bracket.rounds);
  if (!round || bracket.phase !== "racing") return null;
  const awaited = round.heats
    .flatMap((heat) =>
      linesOf(
        bracket,
        heat,
        live.find(({ code }) => code === heat.code),
      ),
    )
    .flatMap(({ state, driver }) => (state === "awaited" ? [personName(driver.name)] : []));
  const isOn = live.some(({ stage }) => stage !== "waiting");
  return (
    <>
      <h2>{isOn ? roundTitle(round) : t`Next up: ${{ round: roundTitle(round) }}`}</h2>
      {isOn && live.some(({ code }) => full.includes(code)) ? (
        <p>{t`Full of spectators, so only the places are shown`}</p>
      ) : awaited.length > 0 ? (
        <p>{waitingFor(awaited)}</p>
      ) : (
        <p>{isOn ? t`The racing is on` : t`Everyone is here`}</p>
      )}
    </>
  );
}
