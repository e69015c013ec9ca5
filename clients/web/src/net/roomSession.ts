import { t } from "@lingui/core/macro";
import { encode } from "@msgpack/msgpack";
import { batch, computed, effect, signal } from "@preact/signals";
import { sorted } from "../arrays";
import { writeStored } from "../browserStorage";
import { followSeatChange } from "../input/devices";
import { usingStick } from "../input/touch";
import { Listeners } from "../listeners";
import { modeOf } from "../modes";
import { LiveFrames } from "../playback/liveFrames";
import type { RaceSource } from "../playback/raceSource";
import { linkDetailsShown } from "../settings";
import type { AttachTarget } from "./extraSockets";
import { errorMessage, Refusal } from "./httpApi";
import { deviceId, storedToken, storeToken } from "./identity";
import { KnownPassword } from "./knownPassword";
import { rememberSeat } from "./lastSeat";
import { LossRecovery } from "./lossRecovery";
import { PingMonitor } from "./pingMonitor";
import { PrivateBests } from "./privateBests";
import {
  type Ghosts,
  type Join,
  type LapReport,
  type Laps,
  type LessonStatus,
  type Moment,
  type NewRecord,
  type Notice,
  type People,
  type RaceInfo,
  type Request,
  type Results,
  type RoomInfo,
  type Round,
  type Said,
  type Saved,
  type Split,
  type TrialStatus,
  VERSION,
  type Welcome,
} from "./protocol";
import { ProvisionalResults } from "./provisionalResults";
import { answerAboutLaps } from "./publicLaps";
import { RoomSocket } from "./roomSocket";
import { STREAMING_RATE, snapshotRateFor } from "./snapshotRate";
import { SteeringHelp } from "./steeringHelp";
import { type Toast, toastFor } from "./toasts";
import { type Drive, decodeMessage, encodeDrive, type Snapshot } from "./wireFormat";

export type JoinDetails = Required<
  Pick<Join, "name" | "role" | "password" | "controller" | "screen">
>;

/** Refusals after which the session cannot go on. */
const FATAL_CODES: Refusal["code"][] = ["replaced", "room_closed", "version", "kicked", "removed"];
const PING_INTERVAL_MS = 250;
const INTERVALS_PER_IDLE_PING = 4;
const INTERVALS_PER_RESULT_CHECK = 12;
const REACTION_MS = 4500;
const MOST_REACTIONS = 4;
const MOST_MOMENTS = 50;

function sameRace(a: RaceInfo | null, b: RaceInfo): boolean {
  return JSON.stringify({ ...a, tick: 0 }) === JSON.stringify({ ...b, tick: 0 });
}

/** In the order of their seats. */
function seatedPeople(me: Welcome | null): number[] {
  return (
    me?.seats.flatMap((seat) => me.people.find((each) => each.seat === seat)?.person ?? []) ?? []
  );
}

/** This page's membership of one room: the server's latest state as signals, and ways to send. */
export class RoomSession implements RaceSource {
  readonly online = signal(false);
  /** Whether an attempt to connect has failed since the session was last online. */
  readonly retrying = signal(false);
  /** The refusal that ended the session, if one has. */
  readonly endedBy = signal<Refusal | null>(null);
  readonly toast = signal<Toast | null>(null);
  readonly announcement = signal<string | null>(null);
  readonly reactions = signal<(Said & { key: number })[]>([]);
  readonly people = signal<People | null>(null);
  readonly me = signal<Welcome | null>(null);
  readonly room = signal<RoomInfo | null>(null);
  readonly race = signal<RaceInfo | null>(null);
  readonly laps = signal<Laps | null>(null);
  readonly round = signal<Round | null>(null);
  readonly moments = signal<Moment[]>([]);
  readonly results = signal<Results | null>(null);
  readonly saved = signal<Saved | null>(null);
  readonly privateBests = new PrivateBests();
  readonly provisional = new ProvisionalResults();
  /** While a restored race stands still: when it goes on, or null until that is known. */
  readonly pause = signal<{ untilMs: number | null } | null>(null);
  readonly splits = signal<Record<number, Split>>({});
  readonly ghosts = signal<Record<number, Ghosts>>({});
  readonly gaps = signal<(number | null)[]>([]);
  /** In a trial for one, the ghost and the times to beat, and how the last lap of this try went. */
  readonly trial = signal<TrialStatus | null>(null);
  readonly lapReport = signal<LapReport | null>(null);
  readonly lesson = signal<LessonStatus | null>(null);
  readonly password: KnownPassword;
  readonly pings = new PingMonitor();
  readonly help = new SteeringHelp((request) => this.send(request));
  readonly lossRecovery: LossRecovery;
  /** How the race screen draws, which decides how many snapshots it needs. */
  readonly drawing = signal({ leading: true, showsControllers: false });
  /** Each is called with every snapshot as it arrives. */
  readonly snapshotListeners = new Set<(snapshot: Snapshot) => void>();
  frames = new LiveFrames();

  readonly cup = computed(() => this.room.value?.cup ?? null);
  readonly isHost = computed(() => this.room.value?.host === (this.me.value?.member ?? -1));
  readonly isReady = computed(() =>
    Boolean(this.room.value?.members.find(({ id }) => id === this.me.value?.member)?.ready),
  );
  /** Whether this page's race is drawn on a TV, and not here. */
  readonly controllerOnly = computed(() => {
    const me = this.me.value;
    return Boolean(me?.controller && me.seats.length && !this.room.value?.too_many_controllers);
  });
  /** This page's seats, in the order of its players. */
  readonly mySeats = computed(() =>
    (this.me.value?.seats ?? []).flatMap(
      (seat) =>
        this.room.value?.seats.find((each) => each.seat === seat && this.isOwn(each.person)) ?? [],
    ),
  );
  /** For each of this page's seats, the grid row of its car, or -1 if it has none in this race. */
  readonly rowsBySeat = computed(() => {
    const racers = this.race.value?.racers ?? [];
    const me = this.me.value;
    return seatedPeople(me).map((mine, n) =>
      racers.findIndex(({ seat, person }) => person === mine && seat === me?.seats[n]),
    );
  });
  /** The grid rows of the cars that this page drives, in the order of its seats. */
  readonly myRows = computed(() => this.rowsBySeat.value.filter((row) => row >= 0));
  /** The grid rows in which this device's people started, whatever has become of their seats. */
  readonly ownRows = computed(() =>
    (this.race.value?.racers ?? []).flatMap(({ person }, row) => (this.isOwn(person) ? [row] : [])),
  );

  private readonly hidden = signal(document.hidden);
  private readonly snapshotRate = computed(() =>
    snapshotRateFor({
      ...this.drawing.value,
      hidden: this.hidden.value,
      seated: this.myRows.value.length > 0,
      controller: this.controllerOnly.value,
      stick: usingStick.value,
    }),
  );
  private readonly lastDeviceIds = new Map<number, string>();
  private askedRate = 0;
  private lastDriveNumber = 0;
  private readonly stopAskingRates: () => void;
  private readonly socket: RoomSocket;
  private readonly listeners = new Listeners();
  private activeSincePing = false;
  private reactionsHeard = 0;

  constructor(
    readonly code: string,
    private joinDetails: JoinDetails,
  ) {
    this.password = new KnownPassword(code, joinDetails.password);
    this.socket = new RoomSocket(code, {
      onOpen: () => this.join(),
      onMessage: (bytes) => this.receive(bytes),
      onDisconnect: () => {
        this.online.value = false;
        this.retrying.value = true;
        this.pings.forgetRoundTrips();
        this.lossRecovery.noteDisconnect();
      },
      onRefusal: (refusal) => this.end(refusal),
    });
    this.lossRecovery = new LossRecovery(
      { streamingRate: () => this.streamingRate(), attachTarget: () => this.attachTarget() },
      (snapshot) => {
        if (!this.frames.mayBeOfLastRace(snapshot, performance.now())) this.applySnapshot(snapshot);
      },
    );
    this.stopAskingRates = effect(() => this.askForRate(this.snapshotRate.value));
    let intervals = 0;
    this.listeners.every(PING_INTERVAL_MS, () => this.checkConnection(++intervals));
    const noteActivity = () => {
      this.activeSincePing = true;
    };
    for (const type of ["pointermove", "pointerdown", "keydown"])
      this.listeners.add(window, type, noteActivity);
    // The server must know at once, as this person may be about to open the room in a new tab.
    this.listeners.add(document, "visibilitychange", () => {
      this.hidden.value = document.hidden;
      if (this.online.value) this.ping();
      if (document.hidden) this.rememberSeat();
    });
    this.listeners.add(window, "pagehide", () => this.rememberSeat());
  }

  send(request: Request): void {
    if (request.type === "start" || request.type === "restart")
      this.frames.expectRestart(performance.now());
    this.socket.send(encode(request));
  }

  /** Returns the tick at which it is to act, or 0 if it acts on arrival or was not sent. */
  sendDrive(seat: number, drive: Drive, scheduled: boolean): number {
    if (!this.online.value) return 0;
    const tick = scheduled ? this.frames.scheduleDrive(seat, drive, performance.now()) : 0;
    const bytes = encodeDrive(seat, drive, tick, ++this.lastDriveNumber);
    this.socket.send(bytes);
    this.lossRecovery.extras.send(bytes);
    return tick;
  }

  /** Whether that person is one of those at this device. A bot is nobody. */
  isOwn(person: number | null): boolean {
    return Boolean(this.me.value?.people.some((each) => each.person === person));
  }

  get againstClock(): boolean {
    return this.race.value !== null && modeOf(this.race.value).against_clock;
  }

  /** In a time trial, a host who is alone starts it afresh, and anyone else their own lap. */
  restart(seat: number): void {
    const alone = this.room.value?.seats.length === 1 && this.isHost.value;
    if (this.room.value?.solo) this.send({ type: "start" });
    else this.send(alone ? { type: "restart" } : { type: "restart_lap", seat });
  }

  leave(): void {
    this.rememberSeat();
    this.send({ type: "leave" });
    storeToken(this.code, "");
    this.close();
  }

  close(): void {
    this.listeners.removeAll();
    this.stopAskingRates();
    this.lossRecovery.close();
    this.socket.close();
  }

  private join(): void {
    const token = storedToken(this.code) || this.me.value?.token || null;
    this.askedRate = this.snapshotRate.value;
    this.send({
      type: "join",
      version: VERSION,
      snapshots_per_second: this.askedRate,
      ...this.joinDetails,
      password: this.password.text,
      token,
      device: deviceId.value,
      public_laps: answerAboutLaps("") === true,
    });
  }

  private askForRate(rate: number): void {
    if (!this.online.value || rate === this.askedRate) return;
    this.askedRate = rate;
    this.send({ type: "set_snapshot_rate", per_second: rate });
  }

  private streamingRate(): number {
    const moving = this.room.value?.phase === "racing" && !this.results.value && !this.pause.value;
    return moving && this.askedRate >= STREAMING_RATE ? this.askedRate : 0;
  }

  private attachTarget(): AttachTarget | undefined {
    const [me, url] = [this.me.value, this.socket.url];
    const wanted = this.online.value && !this.hidden.value && me?.seats.length;
    return wanted && url ? { url, token: me.token, most: me.extra_sockets } : undefined;
  }

  /** A later join must not undo a rename, or anything else that has changed since the first. */
  private keepForNextJoin({ seats, controller, people }: Welcome): void {
    const [before, now] = [this.me.value?.people[0], people[0]];
    const renamed = before && now?.person === before.person && now.name !== before.name;
    const name = renamed ? now.name : this.joinDetails.name;
    const role = seats.length ? "driver" : "spectator";
    this.joinDetails = { ...this.joinDetails, name, role, controller };
    if (renamed) this.rememberSeat();
  }

  private rememberSeat(): void {
    const [password, passwordVersion] = [this.password.text, this.password.version.value];
    const { name } = this.joinDetails;
    // A solo room ends with its person, so there is no way back to offer.
    if (this.me.value?.seats.length && !this.room.value?.solo)
      rememberSeat({ code: this.code, name, password, passwordVersion });
  }

  private checkConnection(interval: number): void {
    if (!this.online.value) return;
    const driving = this.room.value?.phase === "racing" && this.myRows.value.length > 0;
    if (interval % INTERVALS_PER_RESULT_CHECK === 0)
      for (const question of this.provisional.questions()) this.send(question);
    if (this.pings.isDead(performance.now())) this.socket.reconnect();
    else if (driving || linkDetailsShown.value || interval % INTERVALS_PER_IDLE_PING === 0)
      this.ping();
  }

  private ping(): void {
    this.send(this.pings.nextPing(performance.now(), this.activeSincePing));
    this.lossRecovery.notePing(performance.now(), this.pings.roundTripMs.value);
    this.activeSincePing = false;
  }

  private receive(bytes: ArrayBuffer): void {
    const message = decodeMessage(bytes);
    this.pings.noteMessage();
    if (!message) return;
    if ("type" in message) batch(() => this.applyNotice(message));
    else {
      this.lossRecovery.noteSnapshot(performance.now());
      this.applySnapshot(message);
    }
  }

  private applySnapshot(snapshot: Snapshot): void {
    this.frames.push(snapshot, performance.now());
    for (const listener of this.snapshotListeners) listener(snapshot);
  }

  private applyNotice(notice: Notice): void {
    const known = { me: this.me.value, room: this.room.value, myRows: this.myRows.value };
    this.toast.value = toastFor(notice, known) ?? this.toast.value;
    switch (notice.type) {
      case "welcome":
        if (notice.token !== storedToken(this.code)) this.password.confirm(notice.password_version);
        followSeatChange(seatedPeople(known.me), seatedPeople(notice), this.lastDeviceIds);
        storeToken(this.code, notice.token);
        writeStored("sessionStorage", `seated.${this.code}`, notice.seats.length > 0);
        this.keepForNextJoin(notice);
        this.me.value = notice;
        this.online.value = true;
        this.retrying.value = false;
        this.help.noteSeats(this.mySeats.value);
        break;
      case "room":
        this.room.value = notice;
        this.help.noteSeats(this.mySeats.value);
        if (notice.phase === "lobby") this.pause.value = null;
        // Only its own arrival, or a second tab would overwrite the seat of one that has closed.
        if (!known.room) this.rememberSeat();
        break;
      case "race":
        this.frames = new LiveFrames();
        this.pause.value = null;
        if (notice.number !== this.race.value?.number) this.lapReport.value = null;
        // Rejoining announces the same race again, and a new object would force a slow repaint.
        if (!sameRace(this.race.value, notice)) this.race.value = notice;
        this.laps.value = this.round.value = this.results.value = this.saved.value = null;
        this.privateBests.forgetAnswered();
        this.help.withdrawAll();
        this.ghosts.value = this.splits.value = {};
        this.gaps.value = [];
        this.moments.value = [];
        this.ping();
        break;
      case "laps":
        this.laps.value = notice;
        break;
      case "moment":
        // Some kinds take longer to be sure of than others, so they come out of order.
        this.moments.value = sorted(
          [...this.moments.value, notice],
          (a, b) => a.tick - b.tick,
        ).slice(-MOST_MOMENTS);
        break;
      case "round":
        this.round.value = notice;
        break;
      case "results":
        this.results.value = notice;
        this.provisional.noteShown(notice);
        break;
      case "help_offer":
        this.help.noteOffer(notice.seat);
        break;
      case "saved":
        this.saved.value = notice;
        this.noteRecords(notice.records);
        if (this.results.value) this.provisional.settle(this.results.value, "stored");
        break;
      case "result_fate":
        if (this.provisional.settle(notice, notice.fate) && notice.fate === "lost")
          this.announceLoss(notice.digest);
        break;
      case "lap_saved":
        this.noteRecords(notice.records);
        break;
      case "pause":
        this.frames.paused = true;
        this.pause.value = {
          untilMs: notice.seconds === null ? null : performance.now() + notice.seconds * 1000,
        };
        break;
      case "split":
        this.splits.value = { ...this.splits.value, [notice.racer]: notice };
        break;
      case "ghosts": {
        const laps = notice.medal_lap ? [notice.medal_lap] : notice.laps;
        this.ghosts.value = { ...this.ghosts.value, [notice.racer]: { ...notice, laps } };
        break;
      }
      case "gaps":
        this.gaps.value = notice.gaps;
        break;
      case "trial":
        this.trial.value = notice;
        break;
      case "lap_report":
        this.lapReport.value = notice;
        break;
      case "lesson":
        this.lesson.value = notice;
        break;
      case "people":
        this.people.value = notice;
        break;
      case "announcement":
        this.announcement.value = notice.text;
        break;
      case "said":
        this.showReaction(notice);
        break;
      case "pong": {
        const sentAtMs = this.pings.notePong(notice.id, performance.now());
        this.lossRecovery.notePong(performance.now());
        this.frames.roundTripMs = this.pings.roundTripMs.value ?? 0;
        if (sentAtMs !== undefined && notice.tick !== null)
          this.frames.clock.addSample(sentAtMs, notice.tick);
        break;
      }
      case "error":
        this.handleRefusal(new Refusal(notice.code, notice.message, notice));
    }
  }

  private noteRecords(records: NewRecord[]): void {
    const race = this.race.value;
    if (race) this.privateBests.note(records, race, this.mySeats.value);
  }

  /** The results screen says so itself, if that result is still on it. */
  private announceLoss(digest: string): void {
    if (digest !== this.results.value?.digest)
      this.announcement.value = t`The server could not keep the last provisional result.`;
  }

  private showReaction(said: Said): void {
    const reaction = { ...said, key: this.reactionsHeard++ };
    this.reactions.value = [...this.reactions.value, reaction].slice(-MOST_REACTIONS);
    setTimeout(() => {
      this.reactions.value = this.reactions.value.filter((each) => each !== reaction);
    }, REACTION_MS);
  }

  private handleRefusal(refusal: Refusal): void {
    if (refusal.code === "moved" || (refusal.code === "busy" && !this.online.value)) {
      this.socket.reconnect();
    } else if (refusal.code === "bad_token") {
      storeToken(this.code, ""); // the old seat has expired, so join as a newcomer
      this.me.value = null;
      this.join();
    } else if (FATAL_CODES.includes(refusal.code) || !this.online.value) {
      this.end(refusal);
    } else {
      this.toast.value = { text: () => errorMessage(refusal) };
    }
  }

  private end(refusal: Refusal): void {
    this.close();
    this.endedBy.value = refusal;
  }
}
