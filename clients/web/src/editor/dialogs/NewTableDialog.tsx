import { SurpriseButton } from "../../ui/daily/SurpriseButton";
import { useCatalogue } from "../../ui/useServerData";
import { Dialog } from "../../ui/widgets/Dialog";
import { Select } from "../../ui/widgets/Select";
import { Toggle } from "../../ui/widgets/Toggle";
import type { Draft } from "../draft";
import type { Importer } from "../importer";
import { openFromServer } from "../savedDrafts";
import { BLANK_TABLE } from "../table/tableFile";

/** Offers an empty table, a generated one, a copy of one on the server, or a file to import. */
export function NewTableDialog({ draft, importer }: { draft: Draft; importer: Importer }) {
  const tables = useCatalogue()?.tables ?? [];
  const close = () => document.querySelector("dialog")?.close();
  return (
    <Dialog title="New">
      <button
        type="button"
        class="primary"
        onClick={() => {
          draft.create(BLANK_TABLE);
          close();
        }}
      >
        Draw a road
      </button>
      <SurpriseButton
        label="Start from a generated table"
        onMade={async ({ name }) => {
          await openFromServer(draft, name);
          close();
        }}
      />
      <Select
        label="Start from a table"
        value=""
        options={[
          ["", "Choose one"],
          ...tables.map(({ name, title }): [string, string] => [name, title]),
        ]}
        onChange={(name) => {
          void openFromServer(draft, name);
          close();
        }}
      />
      <label class="field">
        <span>
          Import a table, or a circuit from a map (OpenStreetMap, GeoJSON, KML, KMZ), a GPS log
          (GPX, TCX, NMEA, VBO, CSV) or a drawing (SVG). You can also drop one on the map.
        </span>
        <input
          type="file"
          onChange={({ currentTarget: { files } }) => {
            if (files?.[0]) void importer.load(files[0]);
            close();
          }}
        />
      </label>
      <Toggle
        label="Keep a real circuit's proportions"
        checked={importer.faithful.value}
        onChange={(on) => {
          importer.faithful.value = on;
        }}
      />
      <p class="secondary-text">What you have now stays in My tables.</p>
    </Dialog>
  );
}
