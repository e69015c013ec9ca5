// The one place that puts a race's moments into words.

import type { MessageDescriptor } from "@lingui/core";
import { msg, plural } from "@lingui/core/macro";
import { translate } from "../../i18n/i18n";
import { Trans as Sentence } from "../../i18n/Trans";
import type { Moment, RaceInfo } from "../../net/protocol";
import { personName } from "../../serverText/names";
import { decimal } from "../format";

type Field = Pick<RaceInfo, "racers">;

const TITLES: Record<Moment["kind"], MessageDescriptor> = {
  lead_change: msg`New leader`,
  comeback: msg({ message: "Comeback", comment: "A heading: a driver has won back many places" }),
  item: msg({ message: "Item", comment: "Something picked up in a race, such as a rocket" }),
  jump: msg`Longest jump`,
  pile_up: msg({ message: "Pile-up", comment: "A heading: several cars crash" }),
  photo_finish: msg`Photo finish`,
  round: msg({ message: "Round won", comment: "A heading: someone has won a duel's round" }),
};

/** A word or two for its kind, as a heading. */
export function momentTitle({ kind }: Moment): string {
  return translate(TITLES[kind]);
}

/** A sentence with no full stop, as plain text for a label or a tooltip. */
export function momentText(moment: Moment, race: Field): string {
  return translate(messageOf(moment, race));
}

/** The same sentence, with each name in an element of its own. */
export function MomentWording({ moment, race }: { moment: Moment; race: Field }) {
  const { values, ...message } = messageOf(moment, race);
  const [name, rival] = namesIn(moment, race).map((each) => <bdi key={each}>{each}</bdi>);
  return <Sentence {...message} values={{ ...values, name, rival }} />;
}

function namesIn({ racers: rows }: Moment, { racers }: Field): string[] {
  return rows.slice(0, 2).map((row) => personName(racers[row]?.name ?? ""));
}

function messageOf(moment: Moment, race: Field): MessageDescriptor {
  const { kind, racers, value, item } = moment;
  const [name = "", rival] = namesIn(moment, race);
  const places = Math.abs(Math.round(value));
  switch (kind) {
    case "lead_change":
      return rival === undefined
        ? msg`${name} takes the lead`
        : msg`${name} takes the lead from ${rival}`;
    case "comeback":
      return msg`${name} wins back ${plural(places, { one: "# place", other: "# places" })}`;
    case "item":
      return itemMessage(item, name, value);
    case "jump":
      return msg`${name} flies for ${{ seconds: decimal(value, 1) }} s`;
    case "pile_up": {
      const others = racers.length - 1;
      return msg`${name} and ${plural(others, { one: "# other", other: "# others" })} collide`;
    }
    case "photo_finish":
      return finishMessage(name, rival, value);
    case "round":
      return msg`${name} takes the round`;
  }
}

/** The margin is to the thousandth, as in the results. */
function finishMessage(name: string, rival: string | undefined, margin: number): MessageDescriptor {
  const seconds = decimal(Math.max(margin, 0.001), 3);
  if (margin < 0.0005)
    return rival === undefined
      ? msg`${name} beats the rest by less than ${seconds} s`
      : msg`${name} beats ${rival} by less than ${seconds} s`;
  return rival === undefined
    ? msg`${name} beats the rest by ${seconds} s`
    : msg`${name} beats ${rival} by ${seconds} s`;
}

function itemMessage(item: Moment["item"], name: string, change: number): MessageDescriptor {
  const places = Math.abs(Math.round(change));
  switch (item) {
    case "fizz":
      return change < 0
        ? msg`Fizz costs ${name} ${plural(places, { one: "# place", other: "# places" })}`
        : msg`Fizz gains ${name} ${plural(places, { one: "# place", other: "# places" })}`;
    case "jam":
      return change < 0
        ? msg`Jam costs ${name} ${plural(places, { one: "# place", other: "# places" })}`
        : msg`Jam gains ${name} ${plural(places, { one: "# place", other: "# places" })}`;
    case "marble":
      return change < 0
        ? msg`A marble costs ${name} ${plural(places, { one: "# place", other: "# places" })}`
        : msg`A marble gains ${name} ${plural(places, { one: "# place", other: "# places" })}`;
    case "bubble":
      return change < 0
        ? msg`A bubble costs ${name} ${plural(places, { one: "# place", other: "# places" })}`
        : msg`A bubble gains ${name} ${plural(places, { one: "# place", other: "# places" })}`;
    case "rocket":
      return change < 0
        ? msg`A rocket costs ${name} ${plural(places, { one: "# place", other: "# places" })}`
        : msg`A rocket gains ${name} ${plural(places, { one: "# place", other: "# places" })}`;
    case "pea":
      return change < 0
        ? msg`A pea costs ${name} ${plural(places, { one: "# place", other: "# places" })}`
        : msg`A pea gains ${name} ${plural(places, { one: "# place", other: "# places" })}`;
    default:
      return change < 0
        ? msg`An item costs ${name} ${plural(places, { one: "# place", other: "# places" })}`
        : msg`An item gains ${name} ${plural(places, { one: "# place", other: "# places" })}`;
  }
}
