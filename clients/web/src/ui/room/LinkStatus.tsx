import type { RoomSession } from "../../net/roomSession";
import { linkDetailsShown } from "../../settings";

/** The ping, a warning if the link is poor, and on request its jitter, loss and sockets. */
export function LinkStatus({ session }: { session: RoomSession }) {
  const { roundTripMs, jitterMs, poor } = session.pings;
  if (roundTripMs.value === null && !poor.value) return null;
  const parts = [poor.value && "Poor link", roundTripMs.value !== null && `${roundTripMs} ms`];
  if (linkDetailsShown.value) {
    const { monitor, extras } = session.lossRecovery;
    const loss = monitor.loss.value;
    parts.push(
      jitterMs.value !== null && `jitter\u00a0${jitterMs}\u00a0ms`,
      `loss\u00a0${loss === null ? "…" : `${(loss * 100).toFixed(1)}%`}`,
      extras.attached.value > 0 && `${extras.attached.value + 1}\u00a0sockets`,
    );
  }
  const classes = ["ping", poor.value && "poor", linkDetailsShown.value && "detailed"];
  return <span class={classes.filter(Boolean).join(" ")}>{parts.filter(Boolean).join(" · ")}</span>;
}
