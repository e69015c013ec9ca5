import { plural, t } from "@lingui/core/macro";
import type { RoomSession } from "../../net/roomSession";
import { linkDetailsShown } from "../../settings";
import { percent } from "../format";

/** The ping, a warning if the link is poor, and on request its jitter, loss and sockets. */
export function LinkStatus({ session }: { session: RoomSession }) {
  const { roundTripMs, jitterMs, poor } = session.pings;
  if (!session.online.value || (roundTripMs.value === null && !poor.value)) return null;
  const [ping, jitter] = [roundTripMs.value, jitterMs.value];
  const parts = [
    poor.value && t({ message: "Poor link", comment: "The network connection is bad; short" }),
    ping !== null &&
      t({ message: `${{ milliseconds: ping }} ms`, comment: "The network's round trip" }),
  ];
  if (linkDetailsShown.value) {
    const { monitor, extras } = session.lossRecovery;
    const loss = monitor.loss.value === null ? "…" : percent(monitor.loss.value, 1);
    const sockets = extras.attached.value + 1;
    parts.push(
      jitter !== null &&
        t({
          message: `jitter ${{ milliseconds: jitter }} ms`,
          comment: "How much the network's delay varies",
        }),
      t({
        message: `loss ${{ percent: loss }}`,
        comment: "The share of network packets that are lost",
      }),
      sockets > 1 && plural(sockets, { one: "# socket", other: "# sockets" }),
    );
  }
  const classes = ["ping", poor.value && "poor", linkDetailsShown.value && "detailed"];
  const separated = parts
    .filter(Boolean)
    .flatMap((part) => [<span class="separator"> · </span>, <span>{part}</span>]);
  return <span class={classes.filter(Boolean).join(" ")}>{separated.slice(1)}</span>;
}
