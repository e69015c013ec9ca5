import { t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { MenuLayout } from "./home/MenuLayout";

/** A screen whose script is fetched when it is first shown, since most visitors never see it. */
export function loadedWhenWanted<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  const loaded = signal<ComponentType<Props> | "failed" | undefined>(undefined);
  const fetchScript = async () => {
    loaded.value = await load().catch(() => "failed" as const);
  };
  return (props) => {
    useLayoutEffect(() => void fetchScript(), []);
    const Screen = loaded.value;
    if (Screen !== "failed") return Screen ? <Screen {...props} /> : null;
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
