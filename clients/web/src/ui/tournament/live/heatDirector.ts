import { sorted } from "../../../arrays";
import type { LiveHeat } from "../../../net/protocol";

/** Long enough to find the cars and read the places. */
const SHORTEST_STAY_MS = 14_000;
const SHORTEST_STAY_BEFORE_A_FINISH_MS = 4000;
const AFTER_FINISH_MS = 3000;
const RESULT_MS = 7000;
const RESULT_BEFORE_A_FINISH_MS = 3000;
/** A heat is joined this long before its start, so that its grid is seen. */
const EARLY_SECONDS = 5;

const WORTH = { finish: 10, deadHeatAtLine: 4, longUnseen: 3, settled: -4, yetToStart: -8 };
/** How much more another heat must be worth for a cut. */
const WORTH_OF_STAYING = 1.5;
const LONG_UNSEEN_MS = 45_000;

/** Chooses which heat of a round to show. `Director` chooses the car within it. */
export class HeatDirector {
  private shown: string | null = null;
  private cutAtMs = 0;
  private finishSeenAtMs = -Infinity;
  private endedAtMs: number | null = null;
  private readonly seenAtMs = new Map<string, number>();

  /** The code of the heat to show now, or null for the bracket. */
  choose(heats: LiveHeat[], nowMs: number, pinned: string | null = null): string | null {
    const current = heats.find(({ code }) => code === this.shown);
    if (current) this.seenAtMs.set(current.code, nowMs);
    if (current?.stage === "waiting") this.cutAtMs = nowMs; // its stay counts from its start
    if (current?.finishing) this.finishSeenAtMs = nowMs;
    if (current?.stage === "finished") this.endedAtMs ??= nowMs;
    const watchable = heats.filter(isWatchable);
    const others = watchable.filter((heat) => heat !== current);
    const [best] = sorted(others, (a, b) => this.worthOf(b, nowMs) - this.worthOf(a, nowMs));
    if (watchable.some(({ code }) => code === pinned)) this.cutTo(pinned, nowMs);
    else if (!current || !this.staysOn(current, best, nowMs)) this.cutTo(best?.code ?? null, nowMs);
    return this.shown;
  }

  private staysOn(current: LiveHeat, best: LiveHeat | undefined, nowMs: number): boolean {
    if (this.endedAtMs !== null)
      return nowMs - this.endedAtMs < (best?.finishing ? RESULT_BEFORE_A_FINISH_MS : RESULT_MS);
    if (!isWatchable(current)) return false;
    if (!best || nowMs - this.finishSeenAtMs < AFTER_FINISH_MS) return true;
    if (current.stage === "waiting") return best.stage === "waiting";
    const shortest = best.finishing ? SHORTEST_STAY_BEFORE_A_FINISH_MS : SHORTEST_STAY_MS;
    if (nowMs - this.cutAtMs < shortest) return true;
    return this.worthOf(best, nowMs) < this.worthOf(current, nowMs) + WORTH_OF_STAYING;
  }

  private worthOf(heat: LiveHeat, nowMs: number): number {
    if (heat.stage === "waiting") return WORTH.yetToStart - (heat.starts_in ?? 0);
    if (heat.drivers.every(({ through, finished }) => finished || !through)) return WORTH.settled;
    const unseenMs = nowMs - (this.seenAtMs.get(heat.code) ?? -Infinity);
    return (
      (heat.finishing ? WORTH.finish : 0) +
      (heat.margin === null ? 0 : WORTH.deadHeatAtLine / (1 + Math.abs(heat.margin))) +
      WORTH.longUnseen * Math.min(unseenMs / LONG_UNSEEN_MS, 1)
    );
  }

  private cutTo(code: string | null, nowMs: number): void {
    if (code === this.shown) return;
    [this.shown, this.cutAtMs] = [code, nowMs];
    [this.finishSeenAtMs, this.endedAtMs] = [-Infinity, null];
  }
}

function isWatchable({ stage, starts_in }: LiveHeat): boolean {
  return stage === "racing" || (stage === "waiting" && (starts_in ?? Infinity) <= EARLY_SECONDS);
}
