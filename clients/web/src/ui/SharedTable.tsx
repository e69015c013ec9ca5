import { useState } from "preact/hooks";
import { explain, openRoom } from "../net/api";
import { fetchSummary } from "../net/editing";
import type { NewRoom } from "../net/protocol";
import { keepToken } from "../net/session";
import { TablePicture } from "./lobby/TablePicture";
import { NameField } from "./NameField";
import { keepTable } from "./ownTables";
import { Porch } from "./Porch";
import { go, goHome } from "./place";
import { useAnswer } from "./useLoaded";
import { admit } from "./Visit";

/** Where the link to a saved table leads. */
export function SharedTable({ name }: { name: string }) {
  const { value: table, problem } = useAnswer(name, () => fetchSummary(name));
  const [refusal, setRefusal] = useState("");
  const open = (options: NewRoom) =>
    openRoom({ table: keepTable(name), private: true, ...options }).then(
      ({ code, token }) => {
        keepToken(code, token);
        admit(code);
        go({ code });
      },
      (error) => setRefusal(explain(error)),
    );
  return (
    <Porch>
      {table && (
        <>
          <div class="shared">
            <TablePicture table={name} route="main" />
            <h2>{table.title}</h2>
          </div>
          <NameField />
          <button type="button" class="primary big" onClick={() => open({ bots: 3 })}>
            Create a room
          </button>
        </>
      )}
      <p class="problem" role="alert">
        {problem ?? refusal}
      </p>
      <div class="row actions">
        {table && (
          <a class="button" href={`?edit=${encodeURIComponent(name)}`}>
            Edit a copy
          </a>
        )}
        <button type="button" onClick={goHome}>
          Back to the start
        </button>
      </div>
    </Porch>
  );
}
