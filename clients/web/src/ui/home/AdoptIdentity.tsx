import { useState } from "preact/hooks";
import { fetchOwnHistory } from "../../net/httpApi";
import { deviceId } from "../../net/identity";
import { useRequest } from "../useServerData";
import { MenuLayout } from "./MenuLayout";
import { storedName } from "./NameField";

/** Where a player's own link leads. It asks first, as anyone could have sent the link. */
export function AdoptIdentity() {
  const [fragment] = useState(() => new URLSearchParams(location.hash.slice(1)));
  const [device, name] = [fragment.get("device") ?? "", fragment.get("name") ?? ""];
  const here = useRequest("own", fetchOwnHistory).value;
  const whole = /^[\w-]{8,64}$/.test(device);
  const leave = () => location.replace(location.pathname);
  const adopt = () => {
    deviceId.value = device;
    storedName.value = name.slice(0, 24);
    leave();
  };
  return (
    <MenuLayout>
      {whole ? (
        <>
          <h2>
            Play here as <bdi>{name || "Racer"}</bdi>?
          </h2>
          <p>Say yes only if this link is from another device of your own.</p>
          {Boolean(here?.races.length) && device !== deviceId.value && (
            <p class="error-message">
              This browser has races of its own, which it will no longer show. To keep a way back to
              them, first copy its link from “Your races”.
            </p>
          )}
          <button type="button" class="primary big" onClick={adopt}>
            Yes, that is me
          </button>
        </>
      ) : (
        <p role="alert">This link has been cut short. Copy it again from “Your races”.</p>
      )}
      <button type="button" onClick={leave}>
        Back to the start
      </button>
    </MenuLayout>
  );
}
