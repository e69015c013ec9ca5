import { encode } from "@msgpack/msgpack";
import { batch, computed, type Signal, signal } from "@preact/signals";
import { recall, remember } from "../stored";
import { Refusal } from "./api";
import type { Broadcast } from "./broadcast";
import { device } from "./device";
import { Feed } from "./feed";
import { Link } from "./link";
import type {
  Ghosts,
  Join,
  Laps,
  Notice,
  RaceInfo,
  Request,
  Results,
  RoomInfo,
  Round,
  Saved,
  Split,
  Welcome,
} from "./protocol";
import { VERSION } from "./protocol";
import { Pulse } from "./pulse";
import { type Drive, decodeMessage, encodeDrive } from "./wire";

export type Visitor = Required<Pick<Join, "name" | "role" | "password">>;

const FINAL: Refusal["code"][] = ["replaced", "room_closed", "version", "kicked"];
const BEAT_MS = 250;
const BEATS_PER_IDLE_PING = 4;

/** Tokens belong to a tab, so that a reload resumes a seat and a new tab is a new person. */
export function keepToken(code: string, token: string): void {
  remember("sessionStorage", `token.${code}`, token);
}

/** Whether this tab has a seat there to go back to, or the right to one as the founder. */
export function canResume(code: string): boolean {
  return Boolean(tokenFor(code)) && recall("sessionStorage", `seated.${code}`, true);
}

function tokenFor(code: string): string {
  return recall("sessionStorage", `token.${code}`, "");
}

function sameRace(a: RaceInfo | null, b: RaceInfo): boolean {
  return JSON.stringify({ ...a, tick: 0 }) === JSON.stringify({ ...b, tick: 0 });
}

/** One stay in a room: what the server has said so far, and the means to answer. */
export class Session implements Broadcast {
  readonly online = signal(false);
  readonly ended = signal<Refusal | null>(null);
  readonly complaint = signal<Refusal | null>(null);
  readonly me = signal<Welcome | null>(null);
  readonly room = signal<RoomInfo | null>(null);
  readonly race = signal<RaceInfo | null>(null);
  readonly laps = signal<Laps | null>(null);
  readonly round = signal<Round | null>(null);
  readonly results = signal<Results | null>(null);
  readonly saved = signal<Saved | null>(null);
  /** While a restored race stands still: when it goes on, or null until that is known. */
  readonly pause = signal<{ untilMs: number | null } | null>(null);
  readonly splits = signal<Record<number, Split>>({});
  readonly ghosts = signal<Record<number, Ghosts>>({});
  readonly gaps = signal<(number | null)[]>([]);
  /** As this page knows it, for the watch link and for joining again. */
  readonly password: Signal<string>;
  readonly pulse = new Pulse();
  feed = new Feed();

  readonly hosting = computed(() => this.room.value?.host === (this.me.value?.member ?? -1));
  readonly ready = computed(() =>
    Boolean(this.room.value?.members.find(({ id }) => id === this.me.value?.member)?.ready),
  );
  readonly myRows = computed(() => {
    const racers = this.race.value?.racers ?? [];
    const rows = (this.me.value?.seats ?? []).map((mine) =>
      racers.findIndex(({ seat }) => seat === mine),
    );
    return rows.filter((row) => row >= 0);
  });

  private readonly link: Link;
  private readonly stop = new AbortController();
  private touched = false;

  constructor(
    readonly code: string,
    private readonly visitor: Visitor,
  ) {
    this.password = signal(visitor.password || recall("sessionStorage", `password.${code}`, ""));
    this.password.subscribe((password) => remember("sessionStorage", `password.${code}`, password));
    this.link = new Link(code, {
      opened: () => this.join(),
      heard: (bytes) => this.hear(bytes),
      lost: () => {
        this.online.value = false;
      },
      refused: (refusal) => this.end(refusal),
    });
    let beats = 0;
    const timer = setInterval(() => this.beat(++beats), BEAT_MS);
    const touch = () => {
      this.touched = true;
    };
    for (const type of ["pointermove", "pointerdown", "keydown"])
      addEventListener(type, touch, this.stop);
    this.stop.signal.onabort = () => clearInterval(timer);
  }

  send(request: Request): void {
    this.link.send(encode(request));
  }

  drive(seat: number, drive: Drive, leading: boolean): void {
    if (!this.online.value) return;
    this.link.send(
      encodeDrive(seat, drive, leading ? this.feed.name(seat, drive, performance.now()) : 0),
    );
  }

  /** Alone against the clock, a mistake calls for a fresh start and not a tow. */
  get restarts(): boolean {
    const race = this.race.value;
    return race?.mode === "time_trial" && race.racers.length === 1 && this.hosting.value;
  }

  leave(): void {
    this.send({ type: "leave" });
    keepToken(this.code, "");
    this.close();
  }

  close(): void {
    this.stop.abort();
    this.link.close();
  }

  private join(): void {
    const token = tokenFor(this.code) || this.me.value?.token || null;
    this.send({
      type: "join",
      version: VERSION,
      ...this.visitor,
      password: this.password.value,
      token,
      device: device.value,
    });
  }

  private beat(count: number): void {
    if (!this.online.value) return;
    const driving = this.room.value?.phase === "racing" && this.myRows.value.length > 0;
    if (this.pulse.dead(performance.now())) this.link.retry();
    else if (driving || count % BEATS_PER_IDLE_PING === 0) this.ping();
  }

  private ping(): void {
    this.send(this.pulse.ping(performance.now(), this.touched));
    this.touched = false;
  }

  private hear(bytes: ArrayBuffer): void {
    const message = decodeMessage(bytes);
    this.pulse.heard();
    if (!message) return;
    if ("type" in message) batch(() => this.note(message));
    else this.feed.push(message, performance.now());
  }

  private note(notice: Notice): void {
    switch (notice.type) {
      case "welcome":
        keepToken(this.code, notice.token);
        remember("sessionStorage", `seated.${this.code}`, notice.seats.length > 0);
        this.me.value = notice;
        this.online.value = true;
        break;
      case "room":
        this.room.value = notice;
        if (notice.phase === "lobby") this.pause.value = null;
        break;
      case "race":
        this.feed = new Feed();
        this.pause.value = null;
        // The same race announced again keeps its picture, which is slow to paint.
        if (!sameRace(this.race.value, notice)) this.race.value = notice;
        this.laps.value = this.round.value = this.results.value = this.saved.value = null;
        this.ghosts.value = this.splits.value = {};
        this.gaps.value = [];
        this.ping();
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
      case "saved":
        this.saved.value = notice;
        break;
      case "pause":
        this.feed.still = true;
        this.pause.value = {
          untilMs: notice.seconds === null ? null : performance.now() + notice.seconds * 1000,
        };
        break;
      case "split":
        this.splits.value = { ...this.splits.value, [notice.racer]: notice };
        break;
      case "ghosts":
        this.ghosts.value = { ...this.ghosts.value, [notice.racer]: notice };
        break;
      case "gaps":
        this.gaps.value = notice.gaps;
        break;
      case "pong": {
        const sentAtMs = this.pulse.pong(notice.id, performance.now());
        if (sentAtMs !== undefined && notice.tick !== null)
          this.feed.clock.learn(sentAtMs, notice.tick);
        break;
      }
      case "error":
        this.refused(new Refusal(notice.code, notice.message));
    }
  }

  private refused(refusal: Refusal): void {
    if (refusal.code === "moved" || (refusal.code === "busy" && !this.online.value)) {
      this.link.retry();
    } else if (refusal.code === "bad_token") {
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
