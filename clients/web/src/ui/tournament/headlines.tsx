// What the bar says of the screen below it.

import { last } from "../../arrays";
import type { Bracket, LiveHeat } from "../../net/protocol";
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
    .flatMap(({ state, driver }) => (state === "awaited" ? [driver] : []));
  const named = awaited.slice(0, awaited.length > NAMES_AWAITED ? NAMES_AWAITED - 1 : undefined);
  const isOn = live.some(({ stage }) => stage !== "waiting");
  return (
    <>
      <h2>{isOn ? round.title : `Next up: ${round.title}`}</h2>
      {isOn && live.some(({ code }) => full.includes(code)) ? (
        <p>Full of spectators, so only the places are shown</p>
      ) : awaited.length > 0 ? (
        <p>
          Waiting for{" "}
          {named.map(({ id, name }, n) => (
            <span key={id}>
              {n > 0 && (n === awaited.length - 1 ? " and " : ", ")}
              <bdi>{name}</bdi>
            </span>
          ))}
          {named.length < awaited.length && ` and ${awaited.length - named.length} more`}
        </p>
      ) : (
        <p>{isOn ? "The racing is on" : "Everyone is here"}</p>
      )}
    </>
  );
}
