import { plural, t } from "@lingui/core/macro";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { language } from "../../../i18n/i18n";
import { isRightToLeft } from "../../../i18n/languages";
import type { Bracket, Heat, LiveHeat } from "../../../net/protocol";
import { roundTitle } from "../../../serverText/names";
import { textScale } from "../../../settings";
import { address } from "../../pageAddress";
import { type Size, useElementSize } from "../../useElementSize";
import { useTableTitles } from "../../useServerData";
import { heatTitle } from "../heatWording";
import { Trophy } from "../Trophy";
import { useTurns } from "../useTurns";
import {
  type Box,
  type BracketLayout,
  connectorsOf,
  layOutBracket,
  linesInAColumn,
  type RoundShape,
} from "./bracketLayout";
import { HeatCard, offersRunAgain } from "./HeatCard";

const TURN_MS = 6000;

interface Props {
  bracket: Bracket;
  live: LiveHeat[];
  onWatch?(code: string): void;
  onChange(): void;
}

interface View {
  layout: BracketLayout;
  focus: number;
  /** The index of the first heat shown of the round in focus. */
  firstHeat: number;
}

/** Every round in the direction of reading, those still to be drawn included, and the trophy. */
export function BracketChart({ bracket, live, onWatch, onChange }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const titleOf = useTableTitles();
  const rounds = [
    ...bracket.rounds.map((round) => ({
      ...round,
      heat_sizes: round.heats.map(({ drivers }) => drivers.length),
    })),
    ...bracket.rounds_to_come.map((round) => ({ ...round, heats: [] as Heat[] })),
  ];
  const isUnderWay = ({ code, over }: Heat) =>
    over || live.some((each) => each.code === code && each.stage !== "waiting");
  // A narrow card has room for its title and its countdown only in English.
  const hasLongWords = language.value !== "en";
  const shapes = rounds.map(({ heats, heat_sizes }) => ({
    heatSizes: heat_sizes,
    isWide: heats.some(
      (heat) => hasLongWords || isUnderWay(heat) || heat.drivers.some((d) => d.withdrawn),
    ),
    extraLines: heats.some((heat) => offersRunAgain(bracket, heat)) ? 1 : 0,
  }));
  const isMirrored = isRightToLeft(language.value);
  const size = useElementSize(frame);
  const newest = bracket.rounds.length - 1;
  const [chosen, setChosen] = useState<number | null>(null);
  useEffect(() => setChosen(null), [newest]);
  const unattended = Boolean(address.value.watching);
  const isBetweenRounds = !rounds[newest]?.heats.some(isUnderWay);
  // Where there is no room for both, the results just in take turns with the round that they made.
  const views = useMemo(() => {
    const own = viewsOf(shapes, chosen ?? newest, size, unattended);
    const hidesResults = own[0]?.layout.rounds[newest - 1]?.open === false;
    return hidesResults && isBetweenRounds && unattended
      ? [...viewsOf(shapes, newest - 1, size, unattended), ...own]
      : own;
  }, [
    JSON.stringify([shapes, size, textScale.value]),
    chosen,
    newest,
    isBetweenRounds,
    unattended,
  ]);
  const { layout, focus, firstHeat } = views[useTurns(views.length, TURN_MS)] as View;

  useEffect(() => {
    const round = layout.rounds[focus];
    const own = rounds[focus]?.heats.findIndex(({ drivers }) =>
      drivers.some(({ id }) => id === bracket.you),
    );
    const { left = 0, width = 0 } = round?.heats[own ?? -1] ?? round ?? {};
    const spare = Math.max(size.width - width * layout.typePx, 0);
    // From right to left, a scroll position counts down from 0.
    frame.current?.scrollTo((isMirrored ? -1 : 1) * (left * layout.typePx - spare / 2), 0);
  }, [focus, size.width, isMirrored]);

  return (
    <div class="bracket-frame" ref={frame}>
      <div
        class="bracket"
        style={{
          fontSize: `${layout.typePx}px`,
          width: em(layout.width),
          height: em(layout.height),
        }}
      >
        <svg class="connectors" viewBox={`0 0 ${layout.width} ${layout.height}`} aria-hidden="true">
          <path d={connectorsOf(layout)} />
        </svg>
        {layout.rounds.map(({ left, width, open, heats: boxes }, n) => {
          const round = rounds[n] as (typeof rounds)[number];
          const { table, heats, heat_sizes } = round;
          const title = roundTitle(round);
          const isCurrent = n === newest && bracket.phase === "racing";
          const classes = ["round", !open && "closed", isCurrent && "current"];
          return (
            <section key={n} class={classes.filter(Boolean).join(" ")} aria-label={title}>
              <h2 style={{ insetInlineStart: em(left), width: em(width) }}>
                {open ? (
                  <>
                    <b>{title}</b>{" "}
                    <small>
                      {titleOf(table)}
                      {boxes.length < heat_sizes.length &&
                        ` · ${racesShown(boxes.length, heat_sizes.length)}`}
                    </small>
                  </>
                ) : (
                  <button type="button" onClick={() => setChosen(n)}>
                    {title}
                  </button>
                )}
              </h2>
              {boxes.map((box, slot) => {
                const index = slot + (n === focus ? firstHeat : 0);
                const [heat, name] = [heats[index], heatTitle(index, heat_sizes.length)];
                const lines = linesInAColumn(Math.max(...heat_sizes));
                return (
                  <div
                    key={heat?.code ?? index}
                    class={heat ? "heat-card" : "heat-card to-come"}
                    style={{ ...placed(box), "--lines": lines }}
                  >
                    {!open ? (
                      name
                    ) : heat ? (
                      <HeatCard
                        {...{ bracket, heat, onWatch, onChange }}
                        title={name}
                        live={live.find(({ code }) => code === heat.code)}
                      />
                    ) : (
                      <EmptyHeat title={name} size={heat_sizes[index] ?? 0} />
                    )}
                  </div>
                );
              })}
            </section>
          );
        })}
        <div class={bracket.champion ? "prize won" : "prize"} style={placed(layout.trophy)}>
          <Trophy />
        </div>
      </div>
    </div>
  );
}

/** One for each page of that round. The last overlaps the one before, so that it is full. */
function viewsOf(shapes: RoundShape[], focus: number, size: Size, unattended: boolean): View[] {
  const layout = layOutBracket(shapes, focus, size, unattended, textScale.value);
  const heats = shapes[focus]?.heatSizes.length ?? 1;
  const onAPage = layout.rounds[focus]?.heats.length ?? 1;
  return Array.from({ length: Math.ceil(heats / onAPage) }, (_, page) => ({
    layout,
    focus,
    firstHeat: Math.min(page * onAPage, heats - onAPage),
  }));
}

function racesShown(shown: number, races: number): string {
  return plural(races, { one: `${shown} of # race`, other: `${shown} of # races` });
}

function EmptyHeat({ title, size }: { title: string; size: number }) {
  return (
    <>
      <h3>
        <bdi>{title}</bdi>
      </h3>
      <ol
        class="heat-lines"
        aria-label={t({
          message: plural(size, { one: "# place", other: "# places" }),
          context: "in a heat",
          comment: "Room for so many drivers",
        })}
      >
        {Array.from({ length: size }, (_, n) => (
          <li key={n} />
        ))}
      </ol>
    </>
  );
}

function em(length: number): string {
  return `${length}em`;
}

function placed({ left, top, width, height }: Box) {
  return { insetInlineStart: em(left), top: em(top), width: em(width), height: em(height) };
}
