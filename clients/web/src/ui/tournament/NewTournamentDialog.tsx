import { useState } from "preact/hooks";
import { goToTournament } from "../pageAddress";
import { Dialog } from "../widgets/Dialog";
import { CheckField, ChoiceField, Field, Form, type FormValues } from "../widgets/Form";
import { PlaylistField } from "../widgets/PlaylistField";
import { createTournament } from "./tournamentApi";

const WAITS: [string, string][] = [
  ["45", "45 seconds"],
  ["90", "90 seconds"],
  ["180", "3 minutes"],
  ["600", "10 minutes"],
];

/** A button that opens the form for a new tournament. */
export function NewTournamentDialog() {
  const [tables, setTables] = useState<string[]>([]);
  const create = async ({ name = "", laps, size, wait, extras }: FormValues) => {
    const numbers = { laps: Number(laps), heat_size: Number(size), check_in_seconds: Number(wait) };
    const [items, moving] = [Boolean(extras), Boolean(extras)];
    goToTournament(await createTournament({ name, tables, items, moving, ...numbers }));
  };
  return (
    <Dialog title="Tournament">
      <p class="secondary-text">
        Up to 64 people sign up by one link. The better half of each heat goes through, until one
        wins the final.
      </p>
      <Form submitLabel="Open the sign-up" onSubmit={create}>
        <Field label="Tournament name" name="name" maxLength={32} required />
        <PlaylistField
          label="A table for each round"
          entries={tables}
          most={8}
          onChange={setTables}
        />
        <div class="field-row">
          <Field
            label="Laps"
            name="laps"
            type="number"
            min={1}
            max={10}
            defaultValue={3}
            required
          />
          <Field
            label="Heat size"
            name="size"
            type="number"
            min={4}
            max={8}
            defaultValue={8}
            required
          />
          <ChoiceField label="A heat waits for" name="wait" options={WAITS} first="90" />
        </div>
        <CheckField label="Items and moving things" name="extras" on />
      </Form>
    </Dialog>
  );
}
