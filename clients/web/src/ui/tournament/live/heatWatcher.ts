import { batch, signal } from "@preact/signals";
import { canResume } from "../../../net/identity";
import type { LiveHeat } from "../../../net/protocol";
import { type JoinDetails, RoomSession } from "../../../net/roomSession";
import { type ReelCost, reelCostOf } from "../../replay/reelCost";
import { HeatDirector } from "./heatDirector";

const AS_SPECTATOR: JoinDetails = {
  name: "",
  role: "spectator",
  password: "",
  controller: false,
  screen: false,
};
/** The last car's finish is drawn a little late, and a photo finish begins later still. */
const RUN_OUT_MS = 1500;
const JOIN_MS = 12_000;
/** How long a room is left alone once it has turned this page away, or has not answered. */
const RETRY_MS = 15_000;

/** The heat that is on the screen. */
export interface ShownHeat {
  session: RoomSession;
  /** The last that was heard of it. */
  live: LiveHeat;
  /** If so, its room has been left, and the session holds only its last picture. */
  over: boolean;
}

/**
 * Joins the heat that the director chooses, as a spectator. It has one socket, and a second only
 * while the heat that it is cutting to has no picture yet.
 */
export class HeatWatcher {
  readonly shown = signal<ShownHeat | null>(null);
  /** The code of the heat that the viewer wants, whatever the director would choose. */
  readonly pinned = signal<string | null>(null);
  /** The codes of the heats that had no place for another spectator, when it last tried. */
  readonly full = signal<string[]>([]);
  /** Set while the pane shows a finish again, which must not be cut short. */
  inSlowMotion = false;
  /** By code, for the heats that it saw end. */
  readonly reelCosts = new Map<string, ReelCost>();
  private director = new HeatDirector();
  private next: { session: RoomSession; joinedAtMs: number } | null = null;
  private resultsAtMs: number | null = null;
  private readonly avoidedUntilMs = new Map<string, number>();

  /** Call it a few times a second, with the newest that the server has said. */
  update(heats: LiveHeat[], nowMs: number): void {
    batch(() => {
      this.followShown(heats, nowMs);
      this.dropNextIfRefused(nowMs);
      const code = this.director.choose(this.choices(heats, nowMs), nowMs, this.pinned.value);
      if (this.next?.session.code !== code) this.leaveNext();
      if (code === null) this.leaveShown();
      else if (code !== this.shown.value?.session.code) this.cutTo(code, heats, nowMs);
    });
  }

  /** Leaves every room. A later `update` begins afresh. */
  stop(): void {
    this.leaveNext();
    this.leaveShown();
    this.director = new HeatDirector();
  }

  private followShown(heats: LiveHeat[], nowMs: number): void {
    const shown = this.shown.value;
    if (!shown || shown.over) return;
    const { session } = shown;
    const live = heats.find(({ code }) => code === session.code);
    const [race, results, room] = [session.race.value, session.results.value, session.room.value];
    if (race && results && room && this.resultsAtMs === null) {
      this.resultsAtMs = nowMs;
      this.reelCosts.set(session.code, reelCostOf(race, results, room));
    }
    if (this.resultsAtMs === null) {
      const isLost = session.online.value ? room?.phase !== "racing" : !live;
      if (session.endedBy.value) this.avoidedUntilMs.set(session.code, nowMs + RETRY_MS);
      if (session.endedBy.value || isLost) this.leaveShown();
      else if (live?.drivers.length && live !== shown.live) this.shown.value = { ...shown, live };
    } else if (nowMs - this.resultsAtMs >= RUN_OUT_MS && !this.inSlowMotion) {
      session.leave(); // a heat's room closes once everyone has gone
      this.avoidedUntilMs.set(session.code, nowMs + RETRY_MS);
      this.shown.value = { ...shown, over: true };
      if (this.pinned.value === session.code) this.pinned.value = null;
    }
  }

  private dropNextIfRefused(nowMs: number): void {
    if (!this.next) return;
    const { session, joinedAtMs } = this.next;
    if (!session.endedBy.value && nowMs - joinedAtMs < JOIN_MS) return;
    this.noteFull(session.code, session.endedBy.value?.code === "room_full");
    this.avoidedUntilMs.set(session.code, nowMs + RETRY_MS);
    if (this.pinned.value === session.code) this.pinned.value = null;
    this.leaveNext();
  }

  /** The shown heat's own socket has newer word of its end than the list has. */
  private choices(heats: LiveHeat[], nowMs: number): LiveHeat[] {
    const shown = this.shown.value;
    const others = heats.filter(
      ({ code, stage }) =>
        code !== shown?.session.code &&
        stage !== "finished" &&
        nowMs >= (this.avoidedUntilMs.get(code) ?? 0) &&
        !canResume(code), // a join would take this tab's seat back, and leaving would give it up
    );
    if (!shown) return others;
    const { live, over } = shown;
    const isEnding = live.stage === "finished" || this.resultsAtMs !== null || this.inSlowMotion;
    const finishing = !over && (live.finishing || isEnding);
    return [...others, { ...live, stage: over ? "finished" : "racing", finishing }];
  }

  private cutTo(code: string, heats: LiveHeat[], nowMs: number): void {
    this.next ??= { session: new RoomSession(code, AS_SPECTATOR), joinedAtMs: nowMs };
    const { session } = this.next;
    const live = heats.find((each) => each.code === code);
    // The bracket fills the wait, as the result has had its time.
    if (this.shown.value?.over && live?.stage === "waiting") this.leaveShown();
    if (!live || session.room.value?.phase !== "racing" || !session.frames.newest) return;
    this.leaveShown();
    this.next = null;
    this.noteFull(code, false);
    this.shown.value = { session, live, over: false };
  }

  private noteFull(code: string, isFull: boolean): void {
    this.full.value = [
      ...this.full.value.filter((each) => each !== code),
      ...(isFull ? [code] : []),
    ];
  }

  private leaveNext(): void {
    this.next?.session.leave();
    this.next = null;
  }

  private leaveShown(): void {
    if (this.shown.value?.over === false) this.shown.value.session.leave();
    [this.shown.value, this.resultsAtMs, this.inSlowMotion] = [null, null, false];
  }
}
