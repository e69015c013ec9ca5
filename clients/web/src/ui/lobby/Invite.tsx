import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useSignal } from "@preact/signals";
import { language } from "../../i18n/i18n";
import { LANGUAGES } from "../../i18n/languages";
import type { RoomSession } from "../../net/roomSession";
import { address, roomLink } from "../pageAddress";
import { useSite } from "../useServerData";
import { CopyField } from "../widgets/CopyField";
import { Dialog } from "../widgets/Dialog";
import { QrCode } from "../widgets/QrCode";
import { Select } from "../widgets/Select";

const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

const HOST_OPTION = "--host 0.0.0.0";
const URL_VARIABLE = "TABLETOP_PUBLIC_URL";

/** The site's address for another device, if this page's own will not do. */
export function useShareableUrl(): string | undefined {
  const site = useSite();
  const lan = LOOPBACK.test(location.hostname) ? site?.lan_url : null;
  return site?.public_url?.replace(/\/*$/, "/") ?? lan ?? undefined;
}

/** This page's address, as another device can reach it. */
export function useShareablePage(): string {
  return useShareableUrl() ?? location.origin + location.pathname;
}

/** A browser adds `http://` and the last slash by itself. */
function addressToType(page: string): string {
  return page.replace(/^https?:\/\/|\/$/g, "");
}

/** The room's code, with links and a QR code for others to join by. */
export function Invite({ session }: { session: RoomSession }) {
  const site = useSite();
  const { code } = session;
  const page = useShareableUrl();
  const name = session.room.value?.options.name;
  const localOnly = LOOPBACK.test(location.hostname) && !page;
  const link = roomLink({ code }, page);
  const siteAddress = addressToType(roomLink({ code: "" }, page));
  const password = session.room.value && session.password.currentIn(session.room.value);
  // not translated: the game's name
  if (address.value.hideCode) return <h1>Tabletop Turbo</h1>;
  return (
    <div class="invite">
      <div class="stack">
        <h1>
          <bdi class="room-name">
            {name || t({ message: "Room", comment: "Before a room's code" })}
          </bdi>{" "}
          <span class="code" dir="ltr">
            {code}
          </span>
        </h1>
        <p class="where-to-join">
          {site && localOnly ? (
            t`The link works only on this computer.`
          ) : (
            <Trans>
              Scan to join, or enter the code at <b dir="ltr">{siteAddress}</b>
            </Trans>
          )}
        </p>
      </div>
      <QrCode text={link} />
      <div class="row small-buttons">
        <CopyField
          label={t`Invite link`}
          text={link}
          buttonOnly={t({ message: "Copy link", comment: "A small button" })}
        />
        <Dialog
          title={t({
            message: "More ways in",
            comment: "A small button: other links for joining the room",
          })}
        >
          <QrCode text={link} />
          {localOnly && (
            <p>
              <Trans>
                To let other devices in, start the server with <code dir="ltr">{HOST_OPTION}</code>.
                In Docker, open this page by the computer's network address, or set{" "}
                <code dir="ltr">{URL_VARIABLE}</code>.
              </Trans>
            </p>
          )}
          <p>{t`For a spectator or a stream. It needs no click and takes no seat.`}</p>
          <CopyField
            label={t({ message: "Watch link", comment: "Noun: a link for spectators" })}
            text={roomLink({ code, watching: true, password: password ?? "" }, page)}
          />
          <p>{t`For a TV, which shows the controllers' cars.`}</p>
          <TvLink code={code} password={password ?? ""} page={page} />
          {password === null && (
            <p class="secondary-text">{t`Both will ask for the room's password.`}</p>
          )}
          <p>{t`For a phone that is only a controller.`}</p>
          <CopyField
            label={t`Controller link`}
            text={roomLink({ code, controllerOnly: true }, page)}
          />
        </Dialog>
      </div>
    </div>
  );
}

/** A TV's browser is often left in English, so its link starts in the language of whoever gives it. */
function TvLink({ code, password, page }: { code: string; password: string; page?: string }) {
  const chosen = useSignal<string | null>(null);
  const lang =
    chosen.value ?? (language.value !== "en" && language.value in LANGUAGES ? language.value : "");
  return (
    <>
      <CopyField label={t`TV link`} text={roomLink({ code, tv: true, password, lang }, page)} />
      <Select
        label={t`Language on the TV`}
        value={lang}
        options={[["", t`As the TV's browser`], ...Object.entries(LANGUAGES)]}
        onChange={(tag) => {
          chosen.value = tag;
        }}
      />
    </>
  );
}
