import { expect, test } from "vitest";
import { type Moment, type Screening, TICKS_PER_SECOND as TICKS } from "../src/net/protocol";
import { planClip, planReel, playingSeconds, type ReelShot } from "../src/playback/passages";
import { ReplayPlayer } from "../src/playback/replayPlayer";
import { clipFileName, withDuration } from "../src/ui/replay/clip/clipFile";
import { isCheapToFetch } from "../src/ui/replay/reelCost";
import { ReplayView } from "../src/ui/replay/replayView";
import { pinnedMoments } from "../src/ui/replay/SeekBar";

const [GREEN, WON, END] = [3 * TICKS, 60 * TICKS, 65 * TICKS];

function moment(kind: Moment["kind"], seconds: number, racers = [0], value = 0.05): Moment {
  const tick = seconds * TICKS;
  const span = { tick, from_tick: tick - 2.5 * TICKS, to_tick: tick + 1.5 * TICKS };
  return { type: "moment", kind, racers, value, item: null, ...span };
}

/** Three cars that stand still, of which row 1 wins. */
function screening(changes: Partial<Screening> = {}): Screening {
  const columns = (column: (name: string) => number[]) =>
    new Proxy({}, { get: (_, name: string) => column(name) });
  return {
    race: { tick: END, bodies: [], racers: [{}, {}, {}] },
    tapes: [2, 1, 3].map((place) => columns((name) => [name === "place" ? place : 0])),
    places: [2, 1, 3],
    clocks: columns(() => [0]),
    events: [
      [GREEN, "green", null, 0],
      [WON, "finish", 1, 0],
      [WON + 2 * TICKS, "finish", 0, 0],
    ],
    laps: Array(3).fill({ lap_times: [57], finish_time: 57, penalty: 4 }),
    ...{ moments: [], penalties: [], forfeits: [], rounds: [], body_changes: [], view: null },
    ...changes,
  } as unknown as Screening;
}

function subjects(shots: ReelShot[]): string[] {
  return shots.map(({ subject }) => (typeof subject === "string" ? subject : subject.kind));
}

test("a procession's reel is its start and its winner's finish", () => {
  const shots = planReel(screening());
  expect(subjects(shots)).toEqual(["start", "win"]);
  expect(shots[1]).toMatchObject({ row: 1, toTick: WON + 1.5 * TICKS });
});

test("the reel's winner is the results', even if a stand-in's car was first home", () => {
  const [, finish] = planReel(screening({ places: [1, 2, 3] }));
  expect(finish).toMatchObject({ row: 0, subject: "win" });
});

test("a race that nobody finished has no winner in its reel", () => {
  expect(subjects(planReel(screening({ events: [] })))).toEqual(["start", "end"]);
});

test("a busy race's reel is varied, in race order, 20 s long, and ends on the finish", () => {
  const moments = [
    moment("pile_up", 63),
    ...[50, 45, 40, 35, 30].map((seconds) => moment("lead_change", seconds)),
    moment("item", 51),
    moment("jump", 10, [2]),
    moment("comeback", 20),
  ];
  const race = screening({ moments });
  const shots = planReel(race);
  expect(subjects(shots)).toEqual(["jump", "comeback", "lead_change", "lead_change", "win"]);
  expect(shots[0]?.row).toBe(2);
  expect(shots.reduce((sum, shot) => sum + playingSeconds(shot, race), 0)).toBeCloseTo(20);
  expect(subjects(planReel(race, 9))).toEqual(["lead_change", "win"]);
  expect(subjects(planReel(race, 0))).toEqual(["win"]);
});

test("spare time lengthens a shot, but not back into the countdown", () => {
  const [early, late] = planReel(screening({ moments: [moment("jump", 6), moment("item", 30)] }));
  expect(early?.fromTick).toBe(GREEN);
  expect(late?.fromTick).toBeLessThan(26 * TICKS);
});

test("a photo finish is played slowly, in the time that the reel allows for it", () => {
  const race = screening({ moments: [moment("photo_finish", 60, [1, 0])] });
  const [, finish] = planReel(race) as [ReelShot, ReelShot];
  const player = new ReplayPlayer(race);
  player.playPassage(finish);
  let ms = 0;
  for (; player.playing.value; ms += 10) player.frames.snapshotAt(ms);
  expect(player.tick.value).toBe(finish.toTick);
  expect(ms / 1000).toBeCloseTo(playingSeconds(finish, race), 0);
  expect(ms / 1000).toBeGreaterThan((finish.toTick - finish.fromTick) / TICKS + 2);
});

test("penalties and moments come as they happen, and go again on seeking back", () => {
  const penalties: Screening["penalties"] = [
    [10 * TICKS, 2, 2],
    [30 * TICKS, 2, 2],
  ];
  const moments = [moment("jump", 30), moment("item", 10)];
  const player = new ReplayPlayer(screening({ penalties, moments }));
  const seen = [5, 40, 20].map((seconds) => {
    player.seek(seconds * TICKS);
    const kinds = player.moments.value.map(({ kind }) => kind);
    return [player.laps.value?.racers.map(({ penalty }) => penalty), kinds];
  });
  expect(seen).toEqual([
    [[0, 0, 0], []],
    [
      [0, 0, 4],
      ["item", "jump"],
    ],
    [[0, 0, 2], ["item"]],
  ]);
});

test("next and previous reach both of two moments that begin together, and follow their cars", () => {
  const moments = [moment("jump", 10, [2]), moment("item", 10, [1]), moment("pile_up", 30, [0])];
  const view = new ReplayView(screening({ moments }), {});
  const targets = (["next", "next", "next", "previous", "previous"] as const).map((way) => {
    view.jumpTo(view[`${way}Moment`]);
    return view.cameraTarget.value;
  });
  expect(targets).toEqual([2, 1, 0, 1, 2]);
  view.skip(5 * TICKS);
  expect(view.cameraTarget.value).toBe("director");
});

test("after a clip, the viewer is back on its tick and on its moment's car", () => {
  const jump = moment("jump", 30, [2]);
  const view = new ReplayView(screening({ moments: [jump] }), {});
  view.jumpTo(jump);
  const release = view.holdAt(0);
  expect([view.wholeTick, view.row]).toEqual([0, 2]);
  release();
  expect([view.wholeTick, view.row, view.player.playing.value]).toEqual([jump.from_tick, 2, true]);
});

test("of marks that would overlap, the better moment has the pin", () => {
  const bestFirst = [30, 31, 10, 33, 11.9].map((seconds) => moment("jump", seconds));
  expect(pinnedMoments(bestFirst, 2 * TICKS).map(({ tick }) => tick / TICKS)).toEqual([30, 10, 33]);
});

test("a clip is seven seconds long at either end of a race, and centres on its car's moment", () => {
  const jump = moment("jump", 30, [2]);
  const race = screening({ moments: [jump] });
  expect(planClip(race, 0, 0)).toEqual({ fromTick: 0, toTick: 7 * TICKS });
  expect(planClip(race, END, 0)).toEqual({ fromTick: END - 7 * TICKS, toTick: END });
  expect(planClip(race, 28 * TICKS, 2)).toMatchObject({ fromTick: 26 * TICKS, moment: jump });
  expect(planClip(race, 28 * TICKS, 1)).toEqual({ fromTick: 24 * TICKS, toTick: 31 * TICKS });
});

test("a clip's file name keeps only the letters and digits of a driver's name", () => {
  const video = new Blob([], { type: "video/mp4" });
  expect(clipFileName(["../Zoë\u202e: <b>.exe", "12s"], video)).toBe(
    "tabletop-turbo-zoë-b-exe-12s.mp4",
  );
  expect(clipFileName(["🙂", "3s"], new Blob())).toBe("tabletop-turbo-3s.webm");
});

test("the duration that Firefox leaves at zero is filled in, and no other is touched", async () => {
  const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());
  const start = [0x1a, 0x45, 0x2a, 0xd7, 0xb1, 0x83, 0x0f, 0x42, 0x40, 0x44, 0x89, 0x88];
  const recorded = new Blob([
    new Uint8Array([...start, ...Array(8).fill(0), ...Array(900).fill(7)]),
  ]);
  const mended = await withDuration(recorded, 7012);
  const bytes = await bytesOf(mended);
  expect(new DataView(bytes.buffer).getFloat64(start.length)).toBe(7012);
  expect([...bytes.slice(start.length + 8)]).toEqual(Array(900).fill(7));
  expect(await withDuration(mended, 5)).toBe(mended);
});

test("no screen fetches a long race unasked, and in a crowd of spectators only the TV fetches", () => {
  const usual = { carSeconds: 8 * 60, spectators: 20 };
  expect(isCheapToFetch(usual)).toBe(true);
  expect(isCheapToFetch({ ...usual, carSeconds: 32 * 20 * 60 }, true)).toBe(false);
  expect(isCheapToFetch({ ...usual, spectators: 500 })).toBe(false);
  expect(isCheapToFetch({ ...usual, spectators: 500 }, true)).toBe(true);
});
