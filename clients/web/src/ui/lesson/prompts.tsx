// What the lesson says, for each step and each kind of device.

import type { MessageDescriptor } from "@lingui/core";
import { msg, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ComponentChildren } from "preact";
import { translate } from "../../i18n/i18n";
import type { Action } from "../../input/actions";
import type { DeviceInHand } from "../../input/deviceInHand";
import { PAD_LABELS } from "../../input/gamepads";
import { keyFor, keyLabel } from "../../input/keyBindings";
import type { LessonStatus, StepProgress } from "../../net/protocol";
import { ItemPicture } from "../widgets/ItemPicture";

export type Step = StepProgress["step"];

export interface Prompt {
  title: string;
  how: ComponentChildren;
  /** The on-screen controls to point out. */
  controls: (Action | "stick")[];
}

export const STEP_NAMES: Record<Step, MessageDescriptor> = {
  go: msg({ message: "Go", context: "name of a lesson's step" }),
  steer: msg({ message: "Steer", context: "name of a lesson's step" }),
  brake: msg({ message: "Brake", context: "name of a lesson's step" }),
  slide: msg({ message: "Slide", context: "name of a lesson's step" }),
  jump: msg({ message: "Jump", context: "name of a lesson's step" }),
  item: msg({ message: "Use an item", context: "name of a lesson's step" }),
};

export const PRAISE: Record<Step, MessageDescriptor> = {
  go: msg({ message: "You're off!", comment: "Praise for a step of the driving lesson" }),
  steer: msg({ message: "Well steered!", comment: "Praise for a step of the driving lesson" }),
  brake: msg({ message: "Good stop!", comment: "Praise for a step of the driving lesson" }),
  slide: msg({ message: "Nice slide!", comment: "Praise for a step of the driving lesson" }),
  jump: msg({ message: "What a jump!", comment: "Praise for a step of the driving lesson" }),
  item: msg({ message: "Whoosh!", comment: "Praise for a step of the driving lesson" }),
};

export const HINTS: Record<Exclude<LessonStatus["hint"], "standing" | null>, MessageDescriptor> = {
  stuck: msg({
    message: "Stuck? Here you are, facing the right way.",
    comment: "The coach's remark in the driving lesson",
  }),
  off_road: msg({
    message: "Back on the road you go.",
    comment: "The coach's remark in the driving lesson",
  }),
  wrong_way: msg({ message: "This way!", comment: "The coach's remark in the driving lesson" }),
  missed: msg({
    message: "Not quite. Have another go.",
    comment: "The coach's remark in the driving lesson",
  }),
  fell: msg({
    message: "Too slow! Take the ramp flat out.",
    comment: "The coach's remark in the driving lesson",
  }),
  missed_box: msg({
    message: "Missed them. Aim for a box.",
    comment: "The coach's remark in the driving lesson",
  }),
  moved_on: msg({
    message: "Never mind. On to the next.",
    comment: "The coach's remark in the driving lesson",
  }),
};

const STICK_STEERING: Partial<Record<DeviceInHand["kind"], MessageDescriptor>> = {
  stick: msg`Point the stick where to go.`,
  pad: msg`Push the stick left or right.`,
};

interface Situation {
  device: DeviceInHand;
  autoThrottle: boolean;
  holdsItem: boolean;
  standing: boolean;
}

export function promptFor(step: Step, situation: Situation): Prompt {
  const { device, holdsItem, standing } = situation;
  const isStick = device.kind === "stick";
  const driven = isStick || situation.autoThrottle;
  const steering: Prompt["controls"] = isStick ? ["stick"] : ["left", "right"];
  const keys = (...actions: Action[]) => <Controls actions={actions} device={device} />;
  const [throttleKey, brakeKey, handbrakeKey] = [
    keys("throttle"),
    keys("brake"),
    keys("handbrake"),
  ];
  const [steeringKeys, itemKey] = [keys("left", "right"), keys("item")];
  const stickSteering = STICK_STEERING[device.kind];
  // Whatever the step, someone who has stopped needs the throttle before anything else.
  if (step === "go" || (standing && !driven))
    return driven
      ? {
          title: t({ message: "Go!", context: "lesson's instruction" }),
          how: t`Your car speeds up by itself.`,
          controls: [],
        }
      : {
          title: t({ message: "Go!", context: "lesson's instruction" }),
          how: <Trans>Hold {throttleKey}</Trans>,
          controls: ["throttle"],
        };
  switch (step) {
    case "steer":
      return {
        title: t`Steer through the bends`,
        how: stickSteering ? translate(stickSteering) : <Trans>Use {steeringKeys}</Trans>,
        controls: steering,
      };
    case "brake":
      return {
        title: t`Brake to a stop`,
        how: <Trans>At speed, hold {brakeKey}</Trans>,
        controls: ["brake"],
      };
    case "slide":
      return {
        title: t`Slide round the hairpin`,
        how: isStick ? (
          <Trans>Turn, then tap {handbrakeKey}</Trans>
        ) : device.kind === "buttons" && !driven ? (
          // The thumb has to leave Go for it, so pressing it early only rolls to a stop.
          <Trans>Turn at speed, then hold {handbrakeKey}</Trans>
        ) : (
          <Trans>As you turn, hold {handbrakeKey}</Trans>
        ),
        controls: ["handbrake"],
      };
    case "jump":
      return {
        title: t`Jump the gap`,
        how: driven ? (
          t`Aim straight at the ramp.`
        ) : (
          <Trans>Aim at the ramp and hold {throttleKey}</Trans>
        ),
        controls: driven ? steering : ["throttle"],
      };
    case "item":
      return holdsItem
        ? { title: t`Use your boost`, how: <Trans>Press {itemKey}</Trans>, controls: ["item"] }
        : {
            title: t`Drive through a box`,
            how: t({ message: "Each one holds an item.", comment: "Each box on the road" }),
            controls: [],
          };
  }
}

/** The names of what to press. Someone on the arrows has a hand free for the second set of keys. */
function Controls({ actions, device }: { actions: Action[]; device: DeviceInHand }) {
  const caps = (labels: ComponentChildren[]) => (
    <span dir="ltr">
      {labels.map((label, n) => (
        <kbd key={n}>{label}</kbd>
      ))}
    </span>
  );
  if (device.kind === "pad") return caps(actions.map((action) => PAD_LABELS[action]));
  if (device.kind !== "keys") return caps(actions.map(buttonLabel));
  const [first = [], second] = (device.set === 0 ? [0, 1] : [device.set])
    .map((set) => actions.map((action) => keyLabel(keyFor(set, action))))
    .filter((labels) => labels.every(Boolean));
  if (!second) return caps(first);
  const [keys, otherKeys] = [caps(first), caps(second)];
  return (
    <Trans comment="Two sets of keys that do the same">
      {keys} or {otherKeys}
    </Trans>
  );
}

function buttonLabel(action: Action): ComponentChildren {
  const labels: Partial<Record<Action, ComponentChildren>> = {
    throttle: t({ message: "Go", context: "pedal" }),
    brake: t`Brake`,
    left: "‹",
    right: "›",
    handbrake: t`Handbrake`,
    item: <ItemPicture item="fizz" />,
  };
  return labels[action];
}
