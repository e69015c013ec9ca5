import { t } from "@lingui/core/macro";
import { deviceId, identityLink } from "../../net/identity";
import { useShareablePage } from "../lobby/Invite";
import { CopyField } from "../widgets/CopyField";
import { QrCode } from "../widgets/QrCode";
import { storedName } from "./NameField";

/** This person's own link, and the id by which they can be erased. */
export function AnotherDevice({ player }: { player: string }) {
  const link = identityLink(useShareablePage(), deviceId.value, storedName.value);
  return (
    <>
      <p>
        {t`Open this on another device, and it is you there too, with your medals, cups, streak and saved tables. Keep it to yourself.`}
      </p>
      <QrCode text={link} />
      <CopyField label={t`Your own link`} text={link} />
      <p class="secondary-text">
        {t`To have all this erased, give your player id to whoever runs the server.`}
      </p>
      <CopyField label={t`Your player id`} text={player} />
    </>
  );
}
