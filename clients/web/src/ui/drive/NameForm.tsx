import { t } from "@lingui/core/macro";
import { useEffect, useRef } from "preact/hooks";
import type { RoomSession } from "../../net/roomSession";
import { storedName } from "../home/NameField";
import { Field, Form, type FormValues } from "../widgets/Form";

interface Props {
  session: RoomSession;
  submitLabel: string;
  required?: boolean;
  /** The request that needs the name. A name that it refuses is not kept. */
  use(name: string): Promise<unknown>;
  onDone?(): void;
}

/** Asks someone who has driven with no name for one, at the moment that others will see it. */
export function NameForm({ session, submitLabel, required, use, onDone }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // After the dialog has opened, which puts the focus on its first button.
    const timer = setTimeout(() => holder.current?.querySelector("input")?.focus());
    return () => clearTimeout(timer);
  }, []);
  const submit = async (values: FormValues) => {
    const name = values.name?.trim() ?? "";
    await use(name);
    storedName.value = name;
    const [seat] = session.mySeats.peek();
    if (seat && name) session.send({ type: "rename", seat: seat.seat, name });
    onDone?.();
  };
  return (
    <div ref={holder}>
      <Form submitLabel={submitLabel} onSubmit={submit}>
        <Field label={t`Your name`} name="name" maxLength={24} required={required} />
      </Form>
    </div>
  );
}
