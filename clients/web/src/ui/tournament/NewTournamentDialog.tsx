import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { MAX_CARS, MAX_ENTRANTS, TOURNAMENT_DEFAULTS } from "../../net/protocol";
import { goToTournament } from "../pageAddress";
import { Dialog } from "../widgets/Dialog";
import { ChoiceField, Field, Form, type FormValues } from "../widgets/Form";
import { PlaylistField } from "../widgets/PlaylistField";
import { RaceOptionsForm } from "../widgets/RaceOptionsForm";
import { createTournament } from "./tournamentApi";

/** In seconds. */
const WAITS = [45, 90, 180, 600];

function waitInWords(seconds: number): string {
  const minutes = seconds / 60;
  return Number.isInteger(minutes)
    ? plural(minutes, { one: "# minute", other: "# minutes" })
    : plural(seconds, { one: "# second", other: "# seconds" });
}

/** A button that opens the form for a new tournament. */
export function NewTournamentDialog() {
  const [tables, setTables] = useState<string[]>([]);
  const [options, setOptions] = useState(TOURNAMENT_DEFAULTS);
  const most = MAX_ENTRANTS;
  const unnamed = t`Tournament`;
  const create = async ({ name = "", size, wait }: FormValues) => {
    // The heat's size limits its people, and the number of bots is the organiser's own choice.
    const heats = { heat_size: Number(size), max_cars: MAX_CARS, check_in_seconds: Number(wait) };
    goToTournament(
      await createTournament({ ...options, name: name.trim() || unnamed, tables, ...heats }),
    );
  };
  return (
    <Dialog title={t`Tournament`}>
      <p class="secondary-text">
        {plural(most, {
          one: "Up to # person signs up by one link. The better half of each heat goes through, until one wins the final.",
          other:
            "Up to # people sign up by one link. The better half of each heat goes through, until one wins the final.",
        })}
      </p>
      <Form submitLabel={t`Open the sign-up`} onSubmit={create}>
        <Field label={t`Tournament name`} name="name" maxLength={32} placeholder={unnamed} />
        <RaceOptionsForm
          options={options}
          onChange={(changes) => setOptions({ ...options, ...changes })}
          mustEnd
          without="max_cars"
        >
          <PlaylistField
            label={t`A table for each round`}
            entries={tables}
            most={8}
            onChange={setTables}
          />
        </RaceOptionsForm>
        <div class="field-row">
          <Field
            label={t`Heat size, 4 to ${{ most: MAX_CARS }}`}
            name="size"
            type="number"
            min={4}
            max={MAX_CARS}
            defaultValue={8}
            required
          />
          <ChoiceField
            label={t({
              message: "A heat waits for",
              comment: "Label of a choice of how long a heat waits for late drivers",
            })}
            name="wait"
            options={WAITS.map((seconds) => [String(seconds), waitInWords(seconds)])}
            first="90"
          />
        </div>
      </Form>
    </Dialog>
  );
}
