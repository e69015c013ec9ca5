import "./fakeBrowser";
import { describe, expect, it, vi } from "vitest";
import vectors from "../../../protocol/vectors.json";
import { storeToken } from "../src/net/identity";
import type { LiveDriver, LiveHeat } from "../src/net/protocol";
import { rowsGoingThrough } from "../src/ui/tournament/live/goingThrough";
import { HeatDirector } from "../src/ui/tournament/live/heatDirector";
import { HeatWatcher } from "../src/ui/tournament/live/heatWatcher";
import { type FakeSocket, sockets } from "./fakeBrowser";
import { fromHex, snapshotAt } from "./sampleSnapshots";

function driver(racer: number, more: Partial<LiveDriver> = {}): LiveDriver {
  const flags = { finished: false, stand_in: false, may_go_on: true, through: false };
  return { entrant: racer, racer, place: racer + 1, color: "#fff", ...flags, ...more };
}

function heat(code: string, more: Partial<LiveHeat> = {}): LiveHeat {
  const drivers = [driver(0, { through: true }), driver(1)];
  const state = { present: [], starts_in: null, lap: 1, margin: 5, finishing: false };
  return { code, stage: "racing", drivers, ...state, ...more };
}

/** Each change of heat, as its second and its code. */
function cuts(seconds: number, heatsAt: (second: number) => LiveHeat[], pinned?: string) {
  const [director, found] = [new HeatDirector(), [] as [number, string | null][]];
  for (let second = 0; second <= seconds; second++) {
    const code = director.choose(heatsAt(second), second * 1000, pinned);
    if (code !== (found.at(-1)?.[1] ?? null)) found.push([second, code]);
  }
  return found;
}

describe("the choice of heat", () => {
  it("prefers a close fight at the line, and a finish to that", () => {
    const close = [heat("A"), heat("B", { margin: 0.2 })];
    expect(cuts(0, () => close)).toEqual([[0, "B"]]);
    expect(cuts(0, () => [...close, heat("C", { finishing: true })])).toEqual([[0, "C"]]);
  });

  it("stays long enough to follow, however the margins jump", () => {
    const flicker = (second: number) =>
      ["A", "B"].map((code, n) => heat(code, { margin: (second + n) % 2 ? 9 : 0 }));
    const seconds = cuts(120, flicker).map(([second]) => second);
    expect(seconds.length).toBeGreaterThan(3);
    for (const [n, second] of seconds.slice(1).entries())
      expect(second - seconds[n]).toBeGreaterThanOrEqual(14);
  });

  it("shows every heat in turn when none is closer than another", () => {
    const shown = cuts(50, () => ["A", "B", "C", "D"].map((code) => heat(code)));
    expect(shown.map(([, code]) => code)).toEqual(["A", "B", "C", "D"]);
  });

  it("cuts early to a finish, and then not away from it, even for a closer one", () => {
    const heats = (second: number) => [
      heat("A", { margin: 0, finishing: second >= 10 }),
      heat("B", { finishing: second >= 2 && second <= 40 }),
    ];
    expect(cuts(50, heats)).toEqual([
      [0, "A"],
      [4, "B"],
      [43, "A"],
    ]);
  });

  it("leaves stragglers for a heat whose places are still open", () => {
    const home = [driver(0, { through: true, finished: true }), driver(1)];
    const heats = [heat("A", { margin: 0, drivers: home }), heat("B", { margin: 30 })];
    expect(cuts(60, () => heats)).toEqual([[0, "B"]]);
  });

  it("holds a result, for less long if another heat is finishing, and then gives the bracket", () => {
    const ending = (second: number) => heat("A", { stage: second < 5 ? "racing" : "finished" });
    expect(cuts(20, (second) => [ending(second)]).at(-1)).toEqual([12, null]);
    const two = (second: number) => [ending(second), heat("B", { finishing: second > 5 })];
    expect(cuts(20, two).at(-1)).toEqual([8, "B"]);
  });

  it("joins a heat just before its start, and none that is still waiting for drivers", () => {
    const heats = (second: number) => [
      heat("A", { stage: "waiting" }),
      heat("B", { stage: "waiting", starts_in: 20 - second }),
    ];
    expect(cuts(19, heats)).toEqual([[15, "B"]]);
  });

  it("counts a stay from the start of the race, and not from the wait for it", () => {
    const heats = (second: number) =>
      second < 5
        ? [heat("A", { stage: "waiting", starts_in: 5 - second })]
        : [heat("A"), heat("B", { margin: 0 })];
    expect(cuts(20, heats).at(-1)).toEqual([18, "B"]);
  });

  it("keeps to a pinned heat through another's finish, and moves on if its room closes", () => {
    const heats = (second: number) => [
      heat("A", { finishing: true }),
      ...(second < 60 ? [heat("B")] : []),
    ];
    expect(cuts(70, heats, "B")).toEqual([
      [0, "B"],
      [60, "A"],
    ]);
  });
});

it("draws the line past bots, stand-ins and those taken out, by the snapshot's places", () => {
  const drivers = [
    driver(1, { may_go_on: false }),
    driver(2, { stand_in: true }),
    driver(3, { through: true }),
    driver(4, { through: true }),
    driver(5),
  ];
  const racers = [1, 2, 3, 6, 4, 5].map((place) => snapshotAt(0, { place }).racers[0]);
  expect(rowsGoingThrough(heat("A", { drivers }), { ...snapshotAt(0), racers })).toEqual([4, 5]);
});

describe("a screen's sockets", () => {
  const open = () => sockets.filter(({ readyState }) => readyState !== 3);

  function race(socket: FakeSocket): void {
    socket.accept().say({ type: "welcome", token: "t", seats: [], member: 9, people: [] });
    socket.say({ type: "room", phase: "racing", members: [], seats: [], spectators: 300 });
    socket.say({ type: "race", number: 1, racers: [{}, {}], mode: "race" });
    socket.onmessage?.({ data: fromHex(vectors.snapshots[1].hex) });
  }

  /** The server answers each new socket with `answer`. Gives the most that were open at once. */
  async function watch(watcher: HeatWatcher, heats: LiveHeat[], seconds: number, answer = race) {
    let most = 0;
    for (let step = 0; step < seconds * 2; step++) {
      watcher.update(heats, performance.now());
      await vi.advanceTimersByTimeAsync(500);
      most = Math.max(most, open().length);
      for (const socket of open())
        if (socket.readyState === 0) answer(socket);
        else socket.say({ type: "pong", id: 0, tick: null });
    }
    return most;
  }

  it("are two at most for sixteen heats, and only ever a spectator's", async () => {
    const heats = Array.from({ length: 16 }, (_, n) => heat(`H${n}`));
    const watcher = new HeatWatcher();
    expect(await watch(watcher, heats, 100)).toBe(2);
    watcher.stop();
    expect(sockets.length).toBeGreaterThan(5);
    expect(open()).toEqual([]);
    for (const { sent } of sockets) {
      expect(sent[0]).toMatchObject({ role: "spectator", screen: false, snapshots_per_second: 20 });
      expect(sent.at(-1)).toEqual({ type: "leave" });
    }
  });

  it("leave a room at its result, which stays on the screen", async () => {
    const watcher = new HeatWatcher();
    await watch(watcher, [heat("A")], 3);
    sockets[0].say({ type: "results", standings: [], digest: "", tick: 1200 });
    await watch(watcher, [heat("A")], 3);
    expect(watcher.reelCosts.get("A")).toEqual({ carSeconds: 20, spectators: 300 });
    expect([open().length, watcher.shown.value?.over]).toEqual([0, true]);
    await watch(watcher, [heat("A")], 8);
    expect([sockets.length, watcher.shown.value]).toEqual([1, null]);
  });

  it("go to another heat when a room is full, and do not keep knocking", async () => {
    const watcher = new HeatWatcher();
    const full = (socket: FakeSocket) =>
      socket.accept().say({ type: "error", code: "room_full", message: "" });
    await watch(watcher, [heat("A", { margin: 0 })], 10, full);
    expect([sockets.length, watcher.full.value]).toEqual([1, ["A"]]);
    await watch(watcher, [heat("A", { margin: 0 }), heat("B")], 2);
    expect(watcher.shown.value?.session.code).toBe("B");
    watcher.stop();
  });

  it("never go to a heat in which this tab has a seat", async () => {
    const stored = new Map<string, string>();
    const sessionStorage = {
      getItem: (key: string) => stored.get(key) ?? null,
      setItem: (key: string, value: string) => stored.set(key, value),
    };
    Object.assign(window, { sessionStorage });
    storeToken("MINE", "a driver's token");
    expect(await watch(new HeatWatcher(), [heat("MINE")], 3)).toBe(0);
  });
});
