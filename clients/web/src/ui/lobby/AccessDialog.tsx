import { t } from "@lingui/core/macro";
import type { RoomInfo } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { Dialog } from "../widgets/Dialog";
import { CheckField, Field, Form, type FormValues } from "../widgets/Form";

interface Props {
  session: RoomSession;
  room: RoomInfo;
}

/** Lets the host name the room, list it publicly and set its password, all in one request. */
export function AccessDialog({ session, room }: Props) {
  const { options } = room;
  const title = options.private
    ? options.locked
      ? t`Private room, locked`
      : t`Private room`
    : options.locked
      ? t`Public room, locked`
      : t`Public room`;
  const known = session.password.currentIn(room);
  const save = async ({ name, listed, password = "", unlock }: FormValues, form: HTMLElement) => {
    const changesPassword = password !== (known ?? "") || Boolean(unlock);
    session.send({
      type: "configure",
      name,
      private: !listed,
      ...(changesPassword && { password }),
    });
    if (changesPassword) session.password.confirm(room.password_version + 1, password);
    form.closest("dialog")?.close();
  };
  return (
    <Dialog title={title}>
      <Form submitLabel={t({ message: "Save", comment: "A button" })} onSubmit={save}>
        <Field label={t`Room name`} name="name" maxLength={32} defaultValue={options.name} />
        <Field
          label={t`Password`}
          name="password"
          maxLength={64}
          defaultValue={known ?? ""}
          placeholder={
            known === null
              ? t({
                  message: "The one that someone else set",
                  comment: "In the empty field of the room's password",
                })
              : t({
                  message: "None",
                  context: "password",
                  comment: "In the empty field: the room has no password",
                })
          }
          pattern=".*\S.*"
          title={t`A password needs more than spaces.`}
        />
        {known === null && (
          <CheckField
            label={t({
              message: "Take the old one off",
              comment: "A checkbox: remove the room's password",
            })}
            name="unlock"
            on={false}
          />
        )}
        <CheckField
          label={t`List this room for anyone to join`}
          name="listed"
          on={!options.private}
        />
      </Form>
    </Dialog>
  );
}
