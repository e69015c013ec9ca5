import { t } from "@lingui/core/macro";
import type { ComponentType } from "preact";
import { MenuLayout } from "./home/MenuLayout";
import { useRequest } from "./useQueries";

/** A screen whose script is fetched when it is first shown, since most visitors never see it. */
export function loadedWhenWanted<Props extends object>(
  name: string,
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  return (props) => {
    const { value: Screen, error } = useRequest(["screen", name], load);
    if (Screen) return <Screen {...props} />;
    if (!error) return null;
    // A browser remembers a script that failed, and an upgraded server has other names for them.
    return (
      <MenuLayout>
        <p role="alert">{t`This page could not be fetched from the server.`}</p>
        <button type="button" class="primary big" onClick={() => location.reload()}>
          {t`Try again`}
        </button>
      </MenuLayout>
    );
  };
}
