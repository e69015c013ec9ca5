// The one place that puts a race's moments into words.

import type { Moment, RaceInfo } from "../../net/protocol";
import { pluralise } from "../format";

type Field = Pick<RaceInfo, "racers">;
/** Plain words, or the grid row of a car to name. */
type Phrase = (string | number)[];

const TITLES: Record<Moment["kind"], string> = {
  lead_change: "New leader",
  comeback: "Comeback",
  item: "Item",
  jump: "Longest jump",
  pile_up: "Pile-up",
  photo_finish: "Photo finish",
  round: "Round won",
};

const ITEM_CAUSES: Record<string, string> = {
  fizz: "Fizz",
  jam: "Jam",
  marble: "A marble",
  bubble: "A bubble",
  rocket: "A rocket",
  pea: "A pea",
};

/** A word or two for its kind, as a heading. */
export function momentTitle({ kind }: Moment): string {
  return TITLES[kind];
}

/** A sentence with no full stop, as plain text for a label or a tooltip. */
export function momentText(moment: Moment, { racers }: Field): string {
  return phraseOf(moment)
    .map((part) => (typeof part === "string" ? part : racers[part]?.name))
    .join("");
}

/** The same sentence, with each name kept apart from the words around it. */
export function MomentWording({ moment, race }: { moment: Moment; race: Field }) {
  return (
    <>
      {phraseOf(moment).map((part) =>
        typeof part === "string" ? part : <bdi key={part}>{race.racers[part]?.name}</bdi>,
      )}
    </>
  );
}

/** The margin of a finish, to the thousandth as in the results. */
function marginText(seconds: number): string {
  return seconds < 0.0005 ? "less than 0.001 s" : `${seconds.toFixed(3)} s`;
}

function phraseOf({ kind, racers, value, item }: Moment): Phrase {
  const [car = 0, other] = racers;
  const places = pluralise(Math.abs(Math.round(value)), "place");
  switch (kind) {
    case "lead_change":
      return [car, " takes the lead", ...(other === undefined ? [] : [" from ", other])];
    case "comeback":
      return [car, ` wins back ${places}`];
    case "item": {
      const cause = ITEM_CAUSES[item ?? ""] ?? "An item";
      return [`${cause} ${value < 0 ? "costs" : "gains"} `, car, ` ${places}`];
    }
    case "jump":
      return [car, ` flies for ${value.toFixed(1)} s`];
    case "pile_up":
      return [car, ` and ${pluralise(racers.length - 1, "other")} collide`];
    case "photo_finish":
      return [car, " beats ", other ?? "the rest", ` by ${marginText(value)}`];
    case "round":
      return [car, " takes the round"];
  }
}
