import { Listeners } from "../listeners";
import { type AttachTarget, ExtraSockets } from "./extraSockets";
import { LossMonitor } from "./lossMonitor";
import type { Snapshot } from "./wireFormat";

const CHECK_MS = 20;
const REVIEW_MS = 250;
const PACKETS_PER_PING = 2;

export interface LinkUse {
  /** How many snapshots a second should be coming, or 0 if too few to time the link by. */
  streamingRate(): number;
  /** Undefined unless this page may have extra sockets. */
  attachTarget(): AttachTarget | undefined;
}

/** Measures the first socket's loss, by its snapshots or else its pings, and adds sockets to suit. */
export class LossRecovery {
  readonly monitor = new LossMonitor();
  readonly extras: ExtraSockets;
  private readonly timers = new Listeners();
  private awaited: "snapshot" | "pong" | undefined;

  constructor(
    private readonly use: LinkUse,
    onExtraSnapshot: (snapshot: Snapshot) => void,
  ) {
    this.extras = new ExtraSockets(onExtraSnapshot);
    this.timers.every(CHECK_MS, () => this.check(performance.now()));
    this.timers.every(REVIEW_MS, () => this.review(performance.now()));
  }

  noteSnapshot(nowMs: number): void {
    const rate = this.use.streamingRate();
    if (!rate) return;
    if (this.awaited === "snapshot") this.monitor.noteArrival(nowMs, 1);
    this.awaited = "snapshot";
    this.monitor.expect(nowMs + 1000 / rate);
  }

  notePing(nowMs: number, roundTripMs: number | null): void {
    if (this.awaited || roundTripMs === null) return;
    this.awaited = "pong";
    this.monitor.expect(nowMs + roundTripMs);
  }

  notePong(nowMs: number): void {
    if (this.awaited !== "pong") return;
    this.monitor.noteArrival(nowMs, PACKETS_PER_PING);
    this.awaited = undefined;
  }

  /** The first socket has gone, and the server closes the others with it. */
  noteDisconnect(): void {
    this.extras.closeAll();
    this.awaited = undefined;
  }

  close(): void {
    this.timers.removeAll();
    this.extras.closeAll();
  }

  private check(nowMs: number): void {
    if (this.awaited === "snapshot" && !this.use.streamingRate()) this.awaited = undefined;
    if (this.awaited) this.monitor.check(nowMs);
  }

  private review(nowMs: number): void {
    const [loss, target] = [this.monitor.review(nowMs), this.use.attachTarget()];
    if (target) this.extras.review(nowMs, loss, target, this.use.streamingRate() > 0);
    else this.extras.closeAll();
  }
}
