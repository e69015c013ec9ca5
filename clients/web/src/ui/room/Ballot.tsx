import type { RoomInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { useTables } from "../uploadedTables";
import { RadioGroup } from "../widgets/RadioGroup";
import { TablePicture } from "../widgets/TablePicture";

/** The vote for the next table, while one is open. Spectators see it, and drivers have a say. */
export function Ballot({ session, room }: { session: RoomSession; room: RoomInfo }) {
  const [tables, me] = [useTables(), session.me.value];
  if (!room.ballot.length) return null;
  return (
    <div class="ballot">
      <RadioGroup
        label="Vote for the next table"
        variant="tables"
        disabled={!me?.seats.length}
        selected={room.ballot.find(({ voters }) => voters.includes(me?.member ?? -1))?.table ?? ""}
        onChange={(table) => session.send({ type: "vote", table })}
        choices={room.ballot.map(({ table, voters }) => {
          const title = tables.find(({ name }) => name === table)?.title ?? table;
          const content = (
            <>
              <TablePicture table={table} route="main" />
              <bdi>{title}</bdi>
              {voters.length > 0 && <b class="badge votes">{voters.length}</b>}
            </>
          );
          return { value: table, name: `Vote for ${title}`, content };
        })}
      />
    </div>
  );
}
