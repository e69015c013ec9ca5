import { t } from "@lingui/core/macro";
import { useRef } from "preact/hooks";
import { clamp } from "../../../maths";
import type { Bracket, LiveHeat, TournamentRound } from "../../../net/protocol";
import { useElementSize } from "../../useElementSize";
import { type HeatLine, HeatLines, lastThrough, linesOf } from "../HeatLines";
import { heatTitle, progressOf } from "../heatWording";
import { useTurns } from "../useTurns";

const TURN_MS = 8000;
/** A heat's heading and the gap after it, in lines. */
const HEADING_LINES = 1.6;
const LINES = { fewest: 2, most: 8, inAStrip: 4 };

interface Props {
  bracket: Bracket;
  round: TournamentRound;
  shownCode: string;
  live: LiveHeat[];
  /** The codes of those that have no place for another spectator. */
  full: string[];
  onPin(code: string): void;
}

/** The rest of the round in small: a column over the race, or a strip below it on an upright phone. */
export function OtherHeats({ bracket, round, shownCode, live, full, onPin }: Props) {
  const element = useRef<HTMLElement>(null);
  const { width, height } = useElementSize(element);
  const others = [...round.heats.entries()].filter(([, { code }]) => code !== shownCode);
  const linePx = element.current ? parseFloat(getComputedStyle(element.current).lineHeight) : 20;
  const room = height / linePx;
  const isStrip = width > innerWidth / 2;
  const mostHeats = Math.max(Math.floor(room / (HEADING_LINES + LINES.fewest)), 1);
  const pages = isStrip ? 1 : Math.ceil(others.length / mostHeats);
  const onAPage = Math.ceil(others.length / pages);
  const page = useTurns(pages, TURN_MS);
  const mostLines = isStrip
    ? LINES.inAStrip
    : clamp(Math.floor(room / onAPage - HEADING_LINES), LINES.fewest, LINES.most);
  return (
    <aside class="other-heats" aria-label={t`Other races`} ref={element}>
      {others.slice(page * onAPage, (page + 1) * onAPage).map(([index, heat]) => {
        const state = live.find(({ code }) => code === heat.code);
        const lines = linesOf(bracket, heat, state);
        const title = heatTitle(index, round.heats.length);
        const progress = full.includes(heat.code)
          ? t`Full of spectators`
          : progressOf(state, bracket.laps);
        return (
          <section key={heat.code} class="heat-card" aria-label={title}>
            <h3>
              <bdi>{title}</bdi> <span>{heat.over ? t`Result` : progress}</span>
            </h3>
            <HeatLines lines={lines} you={bracket.you} only={worthShowing(lines, mostLines)} />
            {state?.stage === "racing" && (
              <button
                type="button"
                aria-label={t`Watch Race ${{ number: index + 1 }}`}
                onClick={() => onPin(heat.code)}
              />
            )}
          </section>
        );
      })}
    </aside>
  );
}

/** The indexes of those on either side of the line or, before the start, of those awaited. */
function worthShowing(lines: HeatLine[], most: number): number[] {
  const cut = lastThrough(lines);
  const need = (index: number) =>
    cut < 0 ? Number(lines[index]?.state !== "awaited") : Math.abs(index - cut - 0.4);
  return [...lines.keys()].sort((a, b) => need(a) - need(b)).slice(0, most);
}
