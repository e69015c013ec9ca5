import { useState } from "preact/hooks";
import type { Ban, BlockedNames, NewBan, Person } from "../net/protocol";
import { singleClick } from "../ui/doubleClicks";
import { dateAndTime } from "../ui/format";
import { useAction } from "../ui/useAction";
import { Dialog } from "../ui/widgets/Dialog";
import { ChoiceField, ErrorText, Field, Form, type FormValues } from "../ui/widgets/Form";
import { askAdmin, deleteAt } from "./adminApi";
import { List, Section, useAdmin } from "./widgets";

const LENGTHS: [minutes: string, name: string][] = [
  ["60", "An hour"],
  ["1440", "A day"],
  ["10080", "A week"],
  ["43200", "30 days"],
  ["", "For good"],
];

/** Who is kept out, and which names. */
export function BansTab() {
  const bans = useAdmin<Ban[]>("bans");
  const { run, error } = useAction(bans.refresh);
  return (
    <>
      <Section title="Bans">
        <List from={bans} empty="Nobody is banned. To ban a person, find them under Live.">
          {({ id, name, address, reason, until }) => (
            <li key={id} class="row">
              <bdi>{name || address}</bdi>
              <span class="secondary-text grow">
                {[
                  address ? `address ${address}` : "device",
                  until ? `until ${dateAndTime(until)}` : "for good",
                  reason,
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
              <button
                type="button"
                aria-label={`Lift the ban on ${name || address}`}
                onClick={singleClick(() => run(() => deleteAt("bans", id)))}
              >
                Lift
              </button>
            </li>
          )}
        </List>
        <ErrorText text={error} />
        <div class="row">
          <Dialog title="Ban an address">
            <BanForm onDone={bans.refresh} />
          </Dialog>
        </div>
      </Section>
      <BlockedNameList />
    </>
  );
}

/** For a person in a room, or else for an address that is typed. */
export function BanForm({
  room,
  person,
  onDone,
}: {
  room?: string;
  person?: Person;
  onDone(): void;
}) {
  const ban = async ({ by, address, minutes, reason }: FormValues, form: HTMLFormElement) => {
    const who = person
      ? { room, member: person.id, by: by as NewBan["by"] }
      : { address: address?.trim() };
    const wanted: NewBan = { ...who, minutes: minutes ? Number(minutes) : null, reason };
    await askAdmin("POST", "bans", wanted);
    form.closest("dialog")?.close();
    onDone();
  };
  return (
    <Form submitLabel="Ban them" onSubmit={ban}>
      {person ? (
        <>
          <p>
            Keep <bdi>{person.name}</bdi> out of every room. A ban by address also keeps out anyone
            who shares it.
          </p>
          <ChoiceField
            label="Ban"
            name="by"
            first={person.has_device ? "device" : "address"}
            options={[
              ["device", "Their browser"],
              ["address", `Their address, ${person.address}`],
            ]}
          />
        </>
      ) : (
        <Field label="IP address" name="address" required />
      )}
      <ChoiceField label="For" name="minutes" options={LENGTHS} first="1440" />
      <Field label="Reason, which they are shown" name="reason" maxLength={300} />
    </Form>
  );
}

function BlockedNameList() {
  const blocked = useAdmin<BlockedNames>("blocked-names").value;
  const [saved, setSaved] = useState(false);
  const save = async ({ names = "" }: FormValues) => {
    await askAdmin("PUT", "blocked-names", {
      names: names
        .split("\n")
        .map((line) => line.trim())
        .filter(Boolean),
    });
    setSaved(true);
  };
  return (
    <Section title="Blocked names">
      {blocked && (
        <Form submitLabel={saved ? "Saved" : "Save the list"} onSubmit={save}>
          <label class="field">
            <span>
              One on each line. A name that holds one is refused, whatever its case, accents or
              spacing.
            </span>
            <textarea
              name="names"
              rows={6}
              defaultValue={blocked.names.join("\n")}
              onInput={() => setSaved(false)}
            />
          </label>
        </Form>
      )}
    </Section>
  );
}
