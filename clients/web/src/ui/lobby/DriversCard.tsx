import { plural, t } from "@lingui/core/macro";
import type { RoomInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { singleClick } from "../doubleClicks";

import { address } from "../pageAddress";
import { CupStandings } from "../room/CupStandings";
import { Dialog } from "../widgets/Dialog";
import { DriverList } from "./DriverList";
import { useTextThatFits } from "./useTextThatFits";

/** The lobby's list of names, written as large as there is room for. */
export function DriversCard({ session, room }: { session: RoomSession; room: RoomInfo }) {
  const { watching, tv, hideCode } = address.value;
  const { seats, bots, queue, cup, options } = room;
  const list = useTextThatFits<HTMLDivElement>([seats, bots, queue, options.teams, cup]);
  const drivers = seats.length;
  const spectators = room.spectators - room.screens;
  const awaitsHost = tv && !seats.length && !room.standing && !room.tournament;
  return (
    <section class="card drivers" aria-label={t`People`}>
      <div class="row small-buttons">
        <h2>
          {drivers ? plural(drivers, { one: "# driver", other: "# drivers" }) : t`No drivers yet`}
        </h2>
        <p class="secondary-text">
          {cup &&
            cup.done > 0 &&
            (cup.done < cup.races
              ? t`Points after race ${{ race: cup.done }} of ${{ races: cup.races }}.`
              : t`The cup's final points.`)}{" "}
          {spectators > 0 && (
            <span class="watching-count">
              {plural(spectators, { one: "# watching.", other: "# watching." })}
            </span>
          )}
        </p>
        {cup && cup.done > 0 && !watching && (
          <Dialog title={t`The cup`}>
            <CupStandings session={session} cup={cup} />
          </Dialog>
        )}
        {options.teams > 0 && session.isHost.value && seats.length > 1 && (
          <button type="button" onClick={singleClick(() => session.send({ type: "deal_teams" }))}>
            {t({
              message: "Deal again",
              comment: "A button: share the drivers among the teams afresh",
            })}
          </button>
        )}
      </div>
      {awaitsHost && (
        <p class="how-to-join">
          {!hideCode && t`Scan the code with a phone.`}{" "}
          {t`The first to join chooses the race, so this screen needs no more touching.`}
        </p>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div class="names" ref={list} tabIndex={0}>
        <DriverList session={session} room={room} />
      </div>
    </section>
  );
}
