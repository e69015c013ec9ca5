import { t } from "@lingui/core/macro";
import type { RoomInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { generatedLabel } from "../generatedTables";
import { joinTitles, routeTitle } from "../routeTitle";
import { useTables } from "../uploadedTables";
import { RadioGroup } from "../widgets/RadioGroup";
import { TablePicture } from "../widgets/TablePicture";

/** The vote for the next table, while one is open. Spectators see it, and drivers have a say. */
export function Ballot({ session, room }: { session: RoomSession; room: RoomInfo }) {
  const [tables, me] = [useTables(...room.ballot.map(({ table }) => table)), session.me.value];
  if (!room.ballot.length) return null;
  const most = Math.max(...room.ballot.map(({ voters }) => voters.length));
  const leaders = room.ballot.filter(({ voters }) => voters.length === most);
  const vote = (index: number) => {
    const choice = room.ballot[index];
    if (choice) session.send({ type: "vote", table: choice.table, route: choice.route });
  };
  return (
    <div class="ballot">
      <RadioGroup
        label={t`Vote for the next table`}
        variant="tables"
        disabled={!me?.seats.length}
        selected={room.ballot.findIndex(({ voters }) => voters.includes(me?.member ?? -1))}
        onChange={vote}
        choices={room.ballot.map(({ table, route, voters }, value) => {
          const summary = tables.find(({ name }) => name === table);
          const title = summary
            ? routeTitle(summary, route)
            : joinTitles(generatedLabel(table) ?? table, route);
          const content = (
            <>
              <TablePicture table={table} route={route} />
              <bdi>{title}</bdi>
              {voters.length > 0 && <b class="badge votes">{voters.length}</b>}
            </>
          );
          return { value, name: t`Vote for ${{ table: title }}`, content };
        })}
      />
      {most > 0 && leaders.length > 1 && (
        <p class="note">{t`If it stays a tie, it is drawn by lot.`}</p>
      )}
    </div>
  );
}
