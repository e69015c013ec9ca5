import { encode } from "@msgpack/msgpack";
import { signal } from "@preact/signals";
import type { Attach } from "./protocol";
import { decodeMessage, type Snapshot } from "./wireFormat";

/** The share of packets lost from which the first and the second extra socket are opened. */
const LOSS_NEEDING_SOCKET = [0.003, 0.025];
const KEEP_MS = 60_000;
const RETRY_MS = 3000;
const SILENT_MS = 5000;

interface Extra {
  socket: WebSocket;
  attached: boolean;
  heardAtMs: number;
}

/** Where to attach, and how many extra sockets the server allows. */
export interface AttachTarget {
  url: string;
  token: string;
  most: number;
}

/**
 * More sockets to the same room, for a link that loses packets. A lost packet stalls only its own
 * socket, so each drive goes down all of them, and each brings snapshots of its own.
 */
export class ExtraSockets {
  readonly attached = signal(0);
  private extras: Extra[] = [];
  private readonly neededAtMs = LOSS_NEEDING_SOCKET.map(() => -Infinity);
  private retryAtMs = 0;

  constructor(private readonly onSnapshot: (snapshot: Snapshot) => void) {}

  send(bytes: Uint8Array): void {
    for (const { socket, attached } of this.extras)
      if (attached && socket.readyState === WebSocket.OPEN) socket.send(bytes as BufferSource);
  }

  /** Opens or closes sockets to suit the loss. `streaming` says if snapshots should be coming. */
  review(nowMs: number, loss: number, target: AttachTarget, streaming: boolean): void {
    for (const [n, least] of LOSS_NEEDING_SOCKET.entries())
      if (loss >= least) this.neededAtMs[n] = nowMs;
    const needed = this.neededAtMs.filter((atMs) => nowMs - atMs < KEEP_MS).length;
    const wanted = Math.min(needed, target.most);
    for (const [n, extra] of [...this.extras].entries()) {
      if (extra.attached && !streaming) extra.heardAtMs = nowMs;
      if (n >= wanted || nowMs - extra.heardAtMs > SILENT_MS) this.drop(extra);
    }
    if (this.extras.length < wanted && nowMs >= this.retryAtMs) this.open(target, nowMs);
  }

  closeAll(): void {
    for (const extra of this.extras) this.drop(extra);
  }

  private open({ url, token }: AttachTarget, nowMs: number): void {
    const socket = new WebSocket(url);
    const extra = { socket, attached: false, heardAtMs: nowMs };
    const giveUp = () => {
      this.drop(extra);
      this.retryAtMs = performance.now() + RETRY_MS;
    };
    this.extras.push(extra);
    socket.binaryType = "arraybuffer";
    socket.onopen = () =>
      socket.send(encode({ type: "attach", token } satisfies Attach) as BufferSource);
    socket.onclose = giveUp;
    socket.onmessage = ({ data }) => {
      const message = decodeMessage(data);
      extra.heardAtMs = performance.now();
      if (!message) return;
      if (!("type" in message)) this.onSnapshot(message);
      else if (message.type === "error") giveUp();
      else if (message.type === "attached") {
        extra.attached = true;
        this.countAttached();
      }
    };
  }

  private drop(extra: Extra): void {
    extra.socket.onopen = extra.socket.onclose = extra.socket.onmessage = null;
    extra.socket.close();
    this.extras = this.extras.filter((each) => each !== extra);
    this.countAttached();
  }

  private countAttached(): void {
    this.attached.value = this.extras.filter(({ attached }) => attached).length;
  }
}
