import { Trans } from "@lingui/react/macro";
import { modeOf } from "../../../modes";
import type { RaceInfo, RacerInfo } from "../../../net/protocol";
import { personName } from "../../../serverText/names";
import { ordinal } from "../../format";
import { CarBadge } from "../../widgets/CarBadge";
import { TeamBadge } from "../../widgets/TeamBadge";
import type { HudFrame } from "../hud/hudFrame";

interface Props {
  race: RaceInfo;
  frame: HudFrame;
  /** What the car is driven with, where several people share a keyboard. */
  keys?: string;
  /** Whether it gives the car's place, which a driver's pane has in its corner. */
  placed: boolean;
}

/** Whose car the pane follows, and so whose clock it shows, and whom it is fighting. */
export function Caption({ race, frame: { row, rival, standings }, keys, placed }: Props) {
  const { name, color, team } = race.racers[row] as RacerInfo;
  const mode = modeOf(race);
  const hasPlaces = placed && mode.laps && !mode.against_clock && standings.time > 0;
  const [place = 0, rivalPlace] = [row, rival ?? -1].map((each) => standings.racers[each]?.place);
  const rivalName = personName(race.racers[rival ?? -1]?.name ?? "");
  return (
    <p class={`caption hud-panel ${hasPlaces && rivalPlace ? "with-rival" : ""}`}>
      {hasPlaces && <span class="caption-place">{ordinal(place)}</span>}
      <CarBadge color={color} row={row} />
      <bdi>{personName(name)}</bdi>
      <TeamBadge team={team} />
      {keys && !standings.view && <kbd>{keys}</kbd>}
      {hasPlaces && rivalPlace && (
        <span class="rival">
          {place < rivalPlace ? (
            <Trans comment="A label after the followed driver's name, on the car just behind">
              holds off <bdi>{rivalName}</bdi>
            </Trans>
          ) : (
            <Trans comment="A label after the followed driver's name, on the car just ahead">
              chases <bdi>{rivalName}</bdi>
            </Trans>
          )}
        </span>
      )}
    </p>
  );
}
