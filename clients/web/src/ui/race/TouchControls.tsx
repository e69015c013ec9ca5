import type { MessageDescriptor } from "@lingui/core";
import { msg, t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import { translate } from "../../i18n/i18n";
import type { Action } from "../../input/actions";
import { clearTouches, setTouch, touches, usingStick } from "../../input/touch";
import type { RaceInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { touchLayout } from "../../settings";
import { Icon } from "../widgets/Icon";
import { ItemPicture } from "../widgets/ItemPicture";
import { hasItemButton, usableItem } from "./hud/ItemSlot";
import { ThumbStick } from "./ThumbStick";
import { useNewestSnapshot } from "./useNewestSnapshot";

const BUTTONS: [Action, MessageDescriptor, string][] = [
  ["left", msg`Steer left`, "M15 5l-7 7 7 7"],
  ["right", msg`Steer right`, "M9 5l7 7-7 7"],
  [
    "brake",
    msg({ message: "Brake", comment: "On the brake pedal. One short word" }),
    "M6 9l6 6 6-6",
  ],
  [
    "throttle",
    msg({ message: "Go", context: "pedal", comment: "On the accelerator pedal. One short word" }),
    "M6 12l6-6 6 6M6 18l6-6 6 6",
  ],
  [
    "handbrake",
    msg({ message: "Handbrake", comment: "On a small button. One short word" }),
    "M7 19c-4-6 7-7 3-14M14 19c-4-6 7-7 3-14",
  ],
  [
    "respawn",
    msg({ message: "Respawn", comment: "A button that puts the car back on the road" }),
    "M6 10a6.5 6.5 0 1 1 0 5M5 5v5h5",
  ],
  ["horn", msg({ message: "Horn", comment: "The car's horn" }), "M4 10v4h4l9 5V5l-9 5zM20 10v4"],
  [
    "item",
    msg({ message: "Item", comment: "Something picked up in a race, such as a rocket" }),
    "M5 5h14v14H5zM10 10a2 2 0 1 1 2 2v1M12 16v.1",
  ],
  [
    "flash",
    msg({ message: "Find me", comment: "On a small button that makes one's own car flash" }),
    "M12 8a4 4 0 1 0 .1 0M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.4 1.4M17.6 17.6L19 19M5 19l1.4-1.4M17.6 6.4L19 5",
  ],
];

const CAPTIONED: Action[] = ["brake", "throttle", "handbrake", "flash"];
const REPLACED_BY_STICK: Action[] = ["left", "right", "throttle"];

/** A finger may slide from one button to the next without lifting. */
function track({ pointerId, clientX, clientY, buttons }: PointerEvent): void {
  const under = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-action]");
  setTouch(pointerId, buttons ? (under?.dataset.action as Action | undefined) : undefined);
}

interface Props {
  session: RoomSession;
  race: RaceInfo;
  row: number;
}

/** The on-screen controls: buttons for two thumbs, or a stick with buttons round it for one. */
export function TouchControls({ session, race, row }: Props) {
  const item = usableItem(race, useNewestSnapshot(session), row);
  const hand = usingStick.value ? touchLayout.value : null;
  const buttons = BUTTONS.filter(([action]) =>
    action === "item" ? hasItemButton(race) : !(hand && REPLACED_BY_STICK.includes(action)),
  );
  // The rest of the screen is laid out round the stick, and older browsers have no `:has`.
  useEffect(() => {
    if (hand) document.body.dataset.thumb = hand;
    return () => {
      delete document.body.dataset.thumb;
      clearTouches();
    };
  }, [hand]);
  useEffect(() => {
    addEventListener("blur", clearTouches);
    return () => removeEventListener("blur", clearTouches);
  }, []);
  const pressed = [...touches.value.values()];
  return (
    <div class={hand ? "touch one-thumb" : "touch two-thumbs"}>
      {hand && <ThumbStick key={hand} />}
      {buttons.map(([action, label, icon]) => (
        <button
          key={action}
          type="button"
          class={`icon ${action} ${action === "item" && !item ? "empty" : ""}`}
          data-action={action}
          aria-label={
            action === "respawn" && session.againstClock ? t`Try again` : translate(label)
          }
          aria-pressed={pressed.includes(action)}
          onPointerDown={track}
          onPointerMove={track}
          onPointerUp={track}
          onPointerCancel={({ pointerId }) => setTouch(pointerId, undefined)}
          onContextMenu={(event) => event.preventDefault()}
        >
          {action === "item" && item ? <ItemPicture item={item} /> : <Icon path={icon} />}
          {CAPTIONED.includes(action) && <span>{translate(label)}</span>}
        </button>
      ))}
    </div>
  );
}
