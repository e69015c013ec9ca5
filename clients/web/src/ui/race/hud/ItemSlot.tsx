import { msg, t } from "@lingui/core/macro";
import { translate } from "../../../i18n/i18n";
import type { RaceInfo, RacerInfo } from "../../../net/protocol";
import type { Snapshot } from "../../../net/wireFormat";
import { CarBadge } from "../../widgets/CarBadge";
import { ItemPicture } from "../../widgets/ItemPicture";

const ITEM_NAMES = {
  fizz: msg({ message: "Fizz", comment: "An item: a fizzy drink that gives a burst of speed" }),
  jam: msg({ message: "Drop jam", comment: "Using an item: leave sticky jam on the road" }),
  marble: msg`Flick a marble`,
  bubble: msg({ message: "Bubble", comment: "An item: a soap bubble that shields the car" }),
  rocket: msg({ message: "Rocket", comment: "An item: a toy rocket" }),
  pea: msg`Aim and drop a pea`,
};

export function hasItemButton({ setup, bodies }: RaceInfo): boolean {
  return Boolean(setup.items) || bodies.some(({ kind }) => kind === "pea");
}

/** What the item button would use now, for the car in that grid row. */
export function usableItem(race: RaceInfo, snapshot: Snapshot | undefined, row: number) {
  const racer = snapshot?.racers[row];
  if (!racer || racer.finished) return null;
  if (!racer.out) return racer.item ?? null;
  const aiming = snapshot?.bodies.some(
    ({ index, phase }) => phase === "warning" && race.bodies[index]?.owner === row,
  );
  return aiming ? "pea" : null;
}

/** The item that a driver holds, and the button that uses it. */
export function ItemSlot({
  item,
  button,
  holder,
}: {
  item: keyof typeof ITEM_NAMES | null;
  button: string;
  /** Given where several drivers share one view. */
  holder?: RacerInfo;
}) {
  if (!item) return null;
  const itemName = translate(ITEM_NAMES[item]);
  return (
    <p
      key={item}
      class={holder ? "item-slot shared hud-panel" : "item-slot hud-panel"}
      role="img"
      aria-label={t`Item: ${itemName}`}
    >
      {holder && <CarBadge color={holder.color} />}
      {holder && <bdi>{holder.name}</bdi>}
      <ItemPicture item={item} />
      <span>
        {itemName} {button && <kbd>{button}</kbd>}
      </span>
    </p>
  );
}
