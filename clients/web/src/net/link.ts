import { findRoom, Refusal } from "./api";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 1200;
const FIRST_WORD_MS = 8000;

export interface LinkListener {
  opened(): void;
  heard(bytes: ArrayBuffer): void;
  lost(): void;
  refused(refusal: Refusal): void;
}

/** A room's socket, which comes back by itself until it is closed or the room has gone. */
export class Link {
  private socket: WebSocket | undefined;
  private retryMs = FIRST_RETRY_MS;
  private closed = false;

  constructor(
    private readonly code: string,
    private readonly listener: LinkListener,
  ) {
    void this.connect();
  }

  send(bytes: Uint8Array): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(bytes as BufferSource);
  }

  close(): void {
    this.closed = true;
    this.release();
  }

  private async connect(): Promise<void> {
    if (this.closed) return;
    try {
      const room = await findRoom(this.code);
      if (!this.closed) this.open(new URL(room.socket, location.href));
    } catch (problem) {
      if (problem instanceof Refusal && problem.code === "no_room") this.listener.refused(problem);
      else this.retry();
    }
  }

  private open(url: URL): void {
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    this.socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.listener.opened();
    socket.onclose = () => this.retry();
    const unanswered = setTimeout(() => this.socket === socket && this.retry(), FIRST_WORD_MS);
    socket.onmessage = ({ data }) => {
      clearTimeout(unanswered);
      this.retryMs = FIRST_RETRY_MS;
      this.listener.heard(data);
    };
  }

  /** Gives up on the socket, and opens another soon. */
  retry(): void {
    this.release();
    this.listener.lost();
    setTimeout(() => this.connect(), this.retryMs * (0.5 + Math.random()));
    this.retryMs = Math.min(this.retryMs * 2, LAST_RETRY_MS);
  }

  private release(): void {
    if (!this.socket) return;
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = undefined;
  }
}
