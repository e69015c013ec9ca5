import { t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import type { RoomSession } from "../../net/roomSession";

const TOAST_MS = 4000;
const ANNOUNCEMENT_MS = 20_000;

/** What the server has just said, and whether the connection is lost. */
export function RoomNotices({ session }: { session: RoomSession }) {
  return (
    <>
      <Toast session={session} />
      <Announcement session={session} />
    </>
  );
}

function Announcement({ session }: { session: RoomSession }) {
  const text = session.announcement.value;
  const dismiss = () => {
    session.announcement.value = null;
  };
  useEffect(() => {
    const timer = setTimeout(dismiss, ANNOUNCEMENT_MS);
    return () => clearTimeout(timer);
  }, [text]);
  if (!text) return null;
  return (
    <div class="notice announcement small-buttons" role="alert">
      <p dir="auto">{text}</p>
      <button type="button" onClick={dismiss}>{t`OK`}</button>
    </div>
  );
}

function Toast({ session }: { session: RoomSession }) {
  const toast = session.toast.value;
  useEffect(() => {
    const timer = setTimeout(() => {
      session.toast.value = null;
    }, TOAST_MS);
    return () => clearTimeout(timer);
  }, [toast, session]);
  return (
    <div role="status">
      {!session.online.value && <p class="reconnecting">{t`Reconnecting…`}</p>}
      {toast && <p class="toast">{toast.text()}</p>}
    </div>
  );
}
