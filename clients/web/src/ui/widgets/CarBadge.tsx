import { t } from "@lingui/core/macro";
import { liveryOf, PATTERN_BOX, PATTERN_PATHS, patternColor } from "../../draw/cars/liveries";

const { w, h } = PATTERN_BOX;

/** A car's number on its colour and pattern. It is 1.3em high, so `font-size` sets its size. */
export function CarBadge({ color, row }: { color: string; row?: number }) {
  const { number, pattern } = liveryOf(color, row);
  return (
    <svg
      class="car-badge"
      viewBox={`${-w / 2} ${-h / 2} ${w} ${h}`}
      style={{ background: color }}
      role="img"
      aria-label={
        number
          ? t({ message: `Car ${number}`, comment: "The number is painted on the car" })
          : t`Car`
      }
    >
      <path d={PATTERN_PATHS[pattern]} fill={patternColor(color)} />
      <text y="9">{number}</text>
    </svg>
  );
}
