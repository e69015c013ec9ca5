import type { Point } from "../../../maths";
import type { Snapshot } from "../../../net/wireFormat";
import type { Shot } from "../../../playback/currentShot";

/** A recent frame. The HUD is updated less often than the canvas. */
export interface HudFrame extends Shot {
  snapshot: Snapshot;
  /** Every place and gap on the screen is read from this one, which in a long list is older. */
  standings: Snapshot;
  /** By grid row. */
  carPositions: Point[];
  flashing: number[];
}
