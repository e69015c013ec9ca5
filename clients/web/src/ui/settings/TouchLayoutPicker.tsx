import { t } from "@lingui/core/macro";
import { usingTouch } from "../../input/touch";
import { touchLayout } from "../../settings";
import { type Choice, RadioGroup } from "../widgets/RadioGroup";

function layouts(): Choice<typeof touchLayout.value>[] {
  return [
    { value: "left", name: t({ message: "Left thumb", comment: "A narrow tab" }) },
    { value: "buttons", name: t({ message: "Two thumbs", comment: "A narrow tab" }) },
    { value: "right", name: t({ message: "Right thumb", comment: "A narrow tab" }) },
  ];
}

/** Chooses between the buttons and a stick for either hand. It is only for a touch screen. */
export function TouchLayoutPicker() {
  if (!usingTouch.value) return null;
  return (
    <div class="touch-layout">
      <RadioGroup
        label={t({
          message: "Drive with",
          comment: "Above Left thumb, Two thumbs and Right thumb",
        })}
        variant="tabs"
        choices={layouts()}
        selected={touchLayout.value}
        onChange={(layout) => {
          touchLayout.value = layout;
        }}
      />
    </div>
  );
}
