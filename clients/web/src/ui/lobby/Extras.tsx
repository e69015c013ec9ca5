import type { Configure, RoomOptions } from "../../net/protocol";
import { Toggle } from "../Choices";

const EXTRAS = [
  ["tyres", "Real tyres", "Grip peaks and falls away, and each driver picks a set."],
  ["damage", "Damage", "Hard knocks slow a car, until it stops in a pit."],
  ["rubber_band", "Close racing", "Bots ease when ahead of you and press when behind."],
  ["coach", "Coach arrows", "Each driver is shown what a bot would do."],
] as const;

interface Props {
  options: RoomOptions;
  disabled: boolean;
  change(changes: Omit<Configure, "type">): void;
}

export function Extras({ options, disabled, change }: Props) {
  const botless = options.mode === "time_trial";
  return (
    <div class="extras">
      {EXTRAS.filter(([key]) => !(botless && key === "rubber_band")).map(([key, label, about]) => (
        <span key={key} title={about}>
          <Toggle
            label={label}
            on={options[key]}
            disabled={disabled}
            set={(on) => change({ [key]: on })}
          />
        </span>
      ))}
    </div>
  );
}
