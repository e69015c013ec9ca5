// What the lesson says, for each step and each kind of device.

import type { ComponentChildren } from "preact";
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

export const STEP_NAMES: Record<Step, string> = {
  go: "Go",
  steer: "Steer",
  brake: "Brake",
  slide: "Slide",
  jump: "Jump",
  item: "Use an item",
};

export const PRAISE: Record<Step, string> = {
  go: "You're off!",
  steer: "Well steered!",
  brake: "Good stop!",
  slide: "Nice slide!",
  jump: "What a jump!",
  item: "Whoosh!",
};

export const HINTS: Record<Exclude<LessonStatus["hint"], "standing" | null>, string> = {
  stuck: "Stuck? Here you are, facing the right way.",
  off_road: "Back on the road you go.",
  wrong_way: "This way!",
  missed: "Not quite. Have another go.",
  fell: "Too slow! Take the ramp flat out.",
  missed_box: "Missed them. Aim for a box.",
  moved_on: "Never mind. On to the next.",
};

const STICK_STEERING: Partial<Record<DeviceInHand["kind"], string>> = {
  stick: "Point the stick where to go.",
  pad: "Push the stick left or right.",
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
  // Whatever the step, someone who has stopped needs the throttle before anything else.
  if (step === "go" || (standing && !driven))
    return driven
      ? { title: "Go!", how: "Your car speeds up by itself.", controls: [] }
      : { title: "Go!", how: <>Hold {keys("throttle")}</>, controls: ["throttle"] };
  switch (step) {
    case "steer":
      return {
        title: "Steer through the bends",
        how: STICK_STEERING[device.kind] ?? <>Use {keys("left", "right")}</>,
        controls: steering,
      };
    case "brake":
      return {
        title: "Brake to a stop",
        how: <>At speed, hold {keys("brake")}</>,
        controls: ["brake"],
      };
    case "slide":
      return {
        title: "Slide round the hairpin",
        how: isStick ? (
          <>Turn, then tap {keys("handbrake")}</>
        ) : device.kind === "buttons" && !driven ? (
          // The thumb has to leave Go for it, so pressing it early only rolls to a stop.
          <>Turn at speed, then hold {keys("handbrake")}</>
        ) : (
          <>As you turn, hold {keys("handbrake")}</>
        ),
        controls: ["handbrake"],
      };
    case "jump":
      return {
        title: "Jump the gap",
        how: driven ? (
          "Aim straight at the ramp."
        ) : (
          <>Aim at the ramp and hold {keys("throttle")}</>
        ),
        controls: driven ? steering : ["throttle"],
      };
    case "item":
      return holdsItem
        ? { title: "Use your boost", how: <>Press {keys("item")}</>, controls: ["item"] }
        : { title: "Drive through a box", how: "Each one holds an item.", controls: [] };
  }
}

/** The names of what to press. Someone on the arrows has a hand free for the second set of keys. */
function Controls({ actions, device }: { actions: Action[]; device: DeviceInHand }) {
  const caps = (labels: ComponentChildren[]) =>
    labels.map((label, n) => <kbd key={n}>{label}</kbd>);
  if (device.kind === "pad") return <>{caps(actions.map((action) => PAD_LABELS[action]))}</>;
  if (device.kind !== "keys") return <>{caps(actions.map((action) => BUTTON_LABELS[action]))}</>;
  const [first = [], second] = (device.set === 0 ? [0, 1] : [device.set])
    .map((set) => actions.map((action) => keyLabel(keyFor(set, action))))
    .filter((labels) => labels.every(Boolean));
  if (!second) return <>{caps(first)}</>;
  return (
    <>
      {caps(first)} or {caps(second)}
    </>
  );
}

const BUTTON_LABELS: Partial<Record<Action, ComponentChildren>> = {
  throttle: "Go",
  brake: "Brake",
  left: "‹",
  right: "›",
  handbrake: "Handbrake",
  item: <ItemPicture item="fizz" />,
};
