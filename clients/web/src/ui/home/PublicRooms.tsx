import { plural, t } from "@lingui/core/macro";
import { listRooms } from "../../net/httpApi";
import { MAX_SEATS } from "../../net/protocol";
import { personName } from "../../serverText/names";
import { useRequest } from "../useQueries";
import { useTableTitles } from "../useServerData";

const REFRESH_MS = 4000;
const MAX_SHOWN = 80;

/** The list of public rooms, kept fresh. A full room is entered as a spectator. */
export function PublicRooms({ onEnter }: { onEnter(code: string, watching: boolean): void }) {
  const listed = useRequest(["rooms"], listRooms, REFRESH_MS).value ?? [];
  const rooms = listed
    .filter(({ host, standing }) => standing || host !== null)
    .slice(0, MAX_SHOWN);
  const titleOf = useTableTitles();
  if (!rooms.length) return null;
  return (
    <ul class="public-rooms" aria-label={t`Public rooms`}>
      {rooms.map(({ code, name, host, table, drivers, phase, locked, standing }) => (
        <li key={code}>
          <button type="button" onClick={() => onEnter(code, drivers >= MAX_SEATS)}>
            <bdi class={standing ? "standing" : undefined}>{name || personName(host ?? "")}</bdi>
            <span class="secondary-text">
              {titleOf(table)} · {plural(drivers, { one: "# driver", other: "# drivers" })}
              {phase === "racing" &&
                ` · ${t({ message: "racing", comment: "In a list of rooms: a race is on in this one" })}`}
              {locked &&
                ` · ${t({ message: "password", comment: "In a list of rooms: this one needs a password" })}`}
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}
