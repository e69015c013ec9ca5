// Erasing a person: from a row that shows them, or by the player id that they have sent.

import { useState } from "preact/hooks";
import { Refusal } from "../net/httpApi";
import type { Erased, RaceWithPlayers } from "../net/protocol";
import { dateAndTime } from "../ui/format";
import { useAction } from "../ui/useAction";
import { ErrorText, Field, Form, type FormValues } from "../ui/widgets/Form";
import { askAdmin, deleteAt } from "./adminApi";
import { pluralise } from "./pluralise";
import { ConfirmedAct, Section } from "./widgets";

const ERASING =
  "Their records, medals, challenges, cups and streak go, their name leaves every result, " +
  "and the replays that they are in are deleted. This cannot be undone.";

interface Props {
  player: string;
  name: string;
  onDone(): void;
}

export function ErasePlayer({ player, name, onDone }: Props) {
  return (
    <ConfirmedAct
      title="Erase"
      label={`Erase ${name}`}
      act={() => deleteAt("players", player)}
      onDone={onDone}
    >
      Erase <bdi>{name}</bdi>? {ERASING}
    </ConfirmedAct>
  );
}

/** It shows whose the id is before it erases anything. */
export function EraseOnRequest({ onDone }: { onDone(): void }) {
  const [found, setFound] = useState<{ player: string; lastRace?: RaceWithPlayers }>();
  const [erased, setErased] = useState<Erased>();
  const { run, error } = useAction(onDone);
  const find = async (values: FormValues) => {
    const player = values.player?.trim().toLowerCase() ?? "";
    setErased(undefined);
    if (!/^[0-9a-f]{32}$/.test(player))
      throw new Refusal(
        "malformed",
        "that is not a player id, which is 32 digits and letters. To go by a name, find one of their records here, or one of their races under Races",
      );
    const [lastRace] = await askAdmin<RaceWithPlayers[]>("GET", `races?limit=1&player=${player}`);
    setFound({ player, lastRace });
  };
  const erase = async (player: string) => {
    setErased((await deleteAt("players", player)) as Erased);
    setFound(undefined);
  };
  return (
    <Section title="Erase a person">
      {found ? (
        <>
          <p>
            <WhoItIs {...found} /> {ERASING}
          </p>
          <div class="row">
            <button type="button" class="danger" onClick={() => run(() => erase(found.player))}>
              Yes, erase
            </button>
            <button type="button" onClick={() => setFound(undefined)}>
              Cancel
            </button>
          </div>
          <ErrorText text={error} />
        </>
      ) : (
        <>
          <p class="secondary-text">They find their player id under “Your races”.</p>
          <Form inline submitLabel="Find them" onSubmit={find}>
            <Field label="Player id" name="player" required />
          </Form>
        </>
      )}
      {erased && <p role="status">{summaryOf(erased)}</p>}
    </Section>
  );
}

function WhoItIs({ player, lastRace }: { player: string; lastRace?: RaceWithPlayers }) {
  if (!lastRace) return <>The history has no race with that id. Erase whatever else has it?</>;
  return (
    <>
      Erase <bdi>{lastRace.standings[lastRace.players.indexOf(player)]?.name}</bdi>, who last raced
      on {dateAndTime(lastRace.finished_at)}?
    </>
  );
}

function summaryOf({ records, races, tournaments, rooms }: Erased): string {
  const counts = Object.entries({
    record: records,
    race: races,
    tournament: tournaments,
    "open room": rooms,
  });
  const places = counts.flatMap(([noun, count]) => (count ? [pluralise(count, noun)] : []));
  return places.length
    ? `Erased from ${places.join(", ")}.`
    : "No record, race, tournament or room had that id. Any cups or streak of its own are gone.";
}
