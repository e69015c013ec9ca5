import { encode } from "@msgpack/msgpack";
import { batch, computed, signal } from "@preact/signals";
import { recall, remember } from "../stored";
import { Refusal } from "./api";
import { Link } from "./link";
import type {
  Join,
  Laps,
  Notice,
  RaceInfo,
  Request,
  Results,
  RoomInfo,
  Round,
  Welcome,
} from "./protocol";
import { VERSION } from "./protocol";
import { Timeline } from "./timeline";
import { type Drive, decodeMessage, encodeDrive } from "./wire";

export type Visitor = Required<Pick<Join, "name" | "role">>;

const FINAL: Refusal["code"][] = ["replaced", "room_closed", "version"];

/** Tokens belong to a tab, so that a reload resumes a seat and a new tab is a new person. */
export function keepToken(code: string, token: string): void {
  remember("sessionStorage", `token.${code}`, token);
}

export function tokenFor(code: string): string {
  return recall("sessionStorage", `token.${code}`, "");
}

/** One stay in a room: what the server has said so far, and the means to answer. */
export class Session {
  readonly online = signal(false);
  readonly ended = signal<Refusal | null>(null);
  readonly complaint = signal<Refusal | null>(null);
  readonly me = signal<Welcome | null>(null);
  readonly room = signal<RoomInfo | null>(null);
  readonly race = signal<RaceInfo | null>(null);
  readonly laps = signal<Laps | null>(null);
  readonly round = signal<Round | null>(null);
  readonly results = signal<Results | null>(null);
  readonly timeline = new Timeline();

  readonly hosting = computed(() => this.room.value?.host === (this.me.value?.member ?? -1));
  /** The grid rows of the cars that this page drives. */
  readonly myRows = computed(() => {
    const seats = this.me.value?.seats ?? [];
    const racers = this.race.value?.racers ?? [];
    return racers.flatMap(({ seat }, row) => (seat !== null && seats.includes(seat) ? [row] : []));
  });

  private readonly link: Link;

  constructor(
    readonly code: string,
    private readonly visitor: Visitor,
  ) {
    this.link = new Link(code, {
      opened: () => this.join(),
      heard: (bytes) => this.hear(bytes),
      lost: () => {
        this.online.value = false;
      },
      refused: (refusal) => this.end(refusal),
    });
  }

  send(request: Request): void {
    this.link.send(encode(request));
  }

  drive(seat: number, drive: Drive, tick: number): void {
    if (this.online.value) this.link.send(encodeDrive(seat, drive, tick));
  }

  leave(): void {
    this.send({ type: "leave" });
    keepToken(this.code, "");
    this.close();
  }

  close(): void {
    this.link.close();
  }

  private join(): void {
    const token = tokenFor(this.code) || this.me.value?.token || null;
    this.send({ type: "join", version: VERSION, ...this.visitor, token });
  }

  private hear(bytes: ArrayBuffer): void {
    const message = decodeMessage(bytes);
    if (!message) return;
    if ("type" in message) batch(() => this.note(message));
    else this.timeline.push(message, performance.now());
  }

  private note(notice: Notice): void {
    switch (notice.type) {
      case "welcome":
        keepToken(this.code, notice.token);
        this.me.value = notice;
        this.online.value = true;
        break;
      case "room":
        this.room.value = notice;
        break;
      case "race":
        this.timeline.clear();
        this.race.value = notice;
        this.laps.value = this.round.value = this.results.value = null;
        break;
      case "laps":
        this.laps.value = notice;
        break;
      case "round":
        this.round.value = notice;
        break;
      case "results":
        this.results.value = notice;
        break;
      case "error":
        this.refused(new Refusal(notice.code, notice.message));
    }
  }

  private refused(refusal: Refusal): void {
    if (refusal.code === "bad_token") {
      keepToken(this.code, ""); // the seat was held as long as it could be; take a new one
      this.me.value = null;
      this.join();
    } else if (FINAL.includes(refusal.code) || !this.online.value) {
      this.end(refusal);
    } else {
      this.complaint.value = refusal;
    }
  }

  private end(refusal: Refusal): void {
    this.close();
    this.ended.value = refusal;
  }
}
