import { plural, selectOrdinal, t } from "@lingui/core/macro";
import { useEffect, useRef } from "preact/hooks";
import { gamepads, PAD_LABELS } from "../../input/gamepads";
import { onPress } from "../../input/onPress";
import type { BotCup, Results } from "../../net/protocol";
import { cupTitle } from "../../serverText/names";
import { Link } from "../Link";
import { goTo } from "../pageAddress";
import { NextRace } from "../race/results/NextRace";
import { ReplayLink } from "../race/results/ReplayLinks";
import { ResultsScreen } from "../race/results/ResultsScreen";
import { placeBanner } from "../solo/placeBanner";
import { ShortcutKey } from "../solo/ShortcutKey";
import { SoloCard } from "../solo/SoloCard";
import type { SoloView } from "../solo/SoloRoom";
import { useAction } from "../useAction";
import { useRequest } from "../useQueries";
import { ErrorText } from "../widgets/Form";
import { CupCarDialog } from "./CupCarDialog";
import { CupTrophy } from "./CupTrophy";
import { fetchCups } from "./cupsApi";

/** Until the screen has faded in, a key that is still held from the race must press nothing. */
const FOCUS_AFTER_MS = 1800;

type Props = SoloView & { name: string; results: Results };

/** Whether the cup, as the server keeps it, has that race as its latest. */
function endsWith(cup: BotCup | undefined, { replay }: Results): boolean {
  return cup?.races[cup.done - 1]?.replay === replay;
}

/** The usual results, with the cup's own way on. */
export function CupEnd(props: Props) {
  const { name, session, room, race, results, reopen } = props;
  const isStored = Boolean(results.replay) && session.provisional.fateOf(results) === "stored";
  const cups = useRequest(["cupsAfter", results.replay, isStored], async () =>
    isStored ? fetchCups() : null,
  ).value;
  const cup = cups?.find((each) => each.name === name);
  if (cup && !endsWith(cup, results))
    return (
      <SoloCard>
        <p role="alert">{t`This cup has gone on, or been started over, in another tab or on another device. So this race does not count toward it.`}</p>
        <button type="button" class="primary" onClick={reopen}>
          {t({
            message: "Go on from there",
            comment: "Button: continue the cup from where it has got to",
          })}
        </button>
        <WayOut />
      </SoloCard>
    );
  return (
    <ResultsScreen
      session={session}
      room={room}
      race={race}
      results={results}
      isTv={false}
      backToLobby={reopen}
      banner={bannerFor(props)}
      whatNext={<WhatNext {...props} cup={cup} harder={cup && cups?.[cups.indexOf(cup) + 1]} />}
    />
  );
}

function bannerFor({ session, room: { cup }, results }: Props): string {
  const isOver = cup && cup.done >= cup.races;
  const standings = isOver ? cup.standings : results.standings;
  const place = standings.findIndex(({ person }) => session.isOwn(person)) + 1;
  if (isOver)
    return place === 1
      ? t`You win the cup!`
      : t`${selectOrdinal(place, { one: "#st", two: "#nd", few: "#rd", other: "#th" })} in the cup`;
  return placeBanner(place);
}

function WhatNext(props: Props & { cup?: BotCup; harder?: BotCup }) {
  const { name, session, room, results, reopen, cup, harder } = props;
  const fate = session.provisional.fateOf(results);
  const isOver = Boolean(room.cup && room.cup.done >= room.cup.races);
  const offered = isOver && cup?.standing && cup.standing.place <= 3 ? harder : undefined;
  const { run, error } = useAction();
  const primary = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const focusIfFree = () => document.querySelector("dialog") || primary.current?.focus();
    const timer = setTimeout(focusIfFree, FOCUS_AFTER_MS);
    return () => clearTimeout(timer);
  }, [fate]);
  useEffect(() => onPress("accept_help", () => primary.current?.click(), gamepads), []);

  // The results may have been on show for a long time, while the cup went on somewhere else.
  const goOn = () =>
    run(async () => {
      const kept = results.replay && (await fetchCups()).find((each) => each.name === name);
      if (!kept || endsWith(kept, results)) session.send({ type: "start" });
      else reopen();
    });
  const label =
    fate === "lost"
      ? t({ message: "Drive it again", comment: "Button: repeat a race whose result was lost" })
      : isOver
        ? t`Race this cup again`
        : t`Next race`;
  return (
    <>
      {isOver ? cup && <TrophyNote cup={cup} /> : <NextRace session={session} room={room} />}
      {!results.replay && (
        <p class="note">{t`This server keeps no cups, so this one ends if you leave.`}</p>
      )}
      <div class="row actions">
        <button
          type="button"
          ref={primary}
          class="primary big"
          disabled={fate === "waiting" || !session.online.value}
          onClick={offered ? () => goTo({ cup: offered.name }, true) : goOn}
        >
          {offered
            ? t({
                message: `On to the ${{ cupTitle: cupTitle(offered) }}`,
                comment: "Button: race the next cup, such as the Thimble Cup",
              })
            : label}{" "}
          {gamepads().length > 0 && <ShortcutKey label={PAD_LABELS.accept_help} />}
        </button>
      </div>
      <ErrorText text={error} />
      <div class="row ways-out">
        {offered && (
          <button type="button" onClick={goOn}>
            {label}
          </button>
        )}
        <CupCarDialog session={session} room={room} />
        <ReplayLink session={session} results={results} />
        <WayOut keepsPlace={!isOver && Boolean(results.replay)} />
      </div>
    </>
  );
}

function TrophyNote({ cup }: { cup: BotCup }) {
  const { standing, trophy } = cup;
  if (!standing || !trophy) return null;
  const { place, points } = trophy;
  const isBest = standing.place === place && standing.points === points;
  return (
    <div class="cup-heading">
      <CupTrophy finish={trophy} />
      <p>
        {isBest
          ? t`Your best finish in the ${{ cupTitle: cupTitle(cup) }}.`
          : t`Your best in the ${{ cupTitle: cupTitle(cup) }} is still ${selectOrdinal(place, { one: "#st", two: "#nd", few: "#rd", other: "#th" })}, on ${plural(points, { one: "# point", other: "# points" })}.`}
      </p>
    </div>
  );
}

function WayOut({ keepsPlace }: { keepsPlace?: boolean }) {
  return (
    <Link class="button" to={{ medals: "" }} replace>
      {keepsPlace
        ? t({ message: "Go on later", comment: "Button: leave, and continue the cup another time" })
        : t`Medals and cups`}
    </Link>
  );
}
