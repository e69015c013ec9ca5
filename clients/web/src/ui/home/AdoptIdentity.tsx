import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useEffect, useState } from "preact/hooks";
import { deviceId, isDeviceId } from "../../net/identity";
import { forgetAnswersAboutLaps } from "../../net/publicLaps";
import { MenuLayout } from "./MenuLayout";
import { storedName } from "./NameField";
import { useProgress } from "./useProgress";

/** Where a player's own link leads. It asks first, as anyone could have sent the link. */
export function AdoptIdentity() {
  const fragment = useFragment();
  const [device, name] = [fragment.get("device") ?? "", fragment.get("name") ?? ""];
  const { history: here, hasAny, error } = useProgress();
  const currentName = storedName.value;
  const mayLose = error || hasAny;
  // The name comes after the device in a link, so it shows that none of the device was cut off.
  const whole = isDeviceId(device) && fragment.has("name");
  const leave = () => location.replace(location.pathname);
  const adopt = () => {
    if (device !== deviceId.value) forgetAnswersAboutLaps();
    deviceId.value = device;
    storedName.value = name.slice(0, 24);
    leave();
  };
  return (
    <MenuLayout>
      {whole ? (
        <>
          <h2>
            {name ? (
              <Trans>
                Play here as <bdi>{name}</bdi>?
              </Trans>
            ) : (
              t({
                message: "Carry on here?",
                comment: "Asks whether to go on playing on this device",
              })
            )}
          </h2>
          <p>{t`Say yes only if this link or backup is your own.`}</p>
          {currentName && device !== deviceId.value && (
            <p>
              <Trans>
                That player takes the place of the one who is here now, <bdi>{currentName}</bdi>.
              </Trans>
            </p>
          )}
          {Boolean(mayLose) && device !== deviceId.value && (
            <p class="error-message">
              {error
                ? t`This browser may have races, medals, cups, saved tables or a streak of its own, which it will no longer show. To keep a way back to them, first use “Back up or restore”.`
                : t`This browser has races, medals, cups, saved tables or a streak of its own, which it will no longer show. To keep a way back to them, first use “Back up or restore”.`}
            </p>
          )}
          <button type="button" class="primary big" disabled={!here && !error} onClick={adopt}>
            {t`Yes, that is me`}
          </button>
        </>
      ) : (
        <p role="alert">{t`This link has been cut short. Copy it again from “Your races”.`}</p>
      )}
      <button type="button" onClick={leave}>
        {t`Back to the start`}
      </button>
    </MenuLayout>
  );
}

/** The whole link may be pasted over a short one, and that does not load the page again. */
function useFragment(): URLSearchParams {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return new URLSearchParams(hash.slice(1));
}
