import { t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import { buttonLabel } from "../../input/devices";
import { usingTouch } from "../../input/touch";
import type { RoomSession } from "../../net/roomSession";

/** Offers steering help to each driver at this screen who is struggling. The race goes on. */
export function HelpOffers({ session }: { session: RoomSession }) {
  const { help } = session;
  const [seats, offers] = [session.mySeats.value, help.offers.value];
  useEffect(() => {
    const declineOnEscape = ({ code }: KeyboardEvent) => {
      if (code !== "Escape" || document.querySelector("dialog[open]")) return;
      for (const seat of help.offers.peek()) help.choose(seat, false);
    };
    addEventListener("keydown", declineOnEscape);
    return () => removeEventListener("keydown", declineOnEscape);
  }, [help]);
  // A phone sends no click for a tap while another finger is down, as one is on Go.
  const answering = (seat: number, yes: boolean) => ({
    onClick: () => help.choose(seat, yes),
    onTouchEnd(event: TouchEvent) {
      event.preventDefault();
      help.choose(seat, yes);
    },
  });
  return (
    <div class="help-offers" role="status">
      {seats.map(({ seat, name }, player) => {
        const key = !usingTouch.value && buttonLabel("accept_help", player, seats.length);
        return (
          offers.includes(seat) && (
            <div key={seat} class="help-offer">
              <p>
                {seats.length > 1 && <bdi>{name}</bdi>}
                <b>{t`Want steering help?`}</b>
                <span class="secondary-text">
                  {t({ message: "It keeps you on the road.", comment: "It is steering help" })}
                </span>
              </p>
              <button type="button" class="primary" {...answering(seat, true)}>
                {t({ message: "Help me", comment: "A button that accepts steering help" })}{" "}
                {key && <kbd>{key}</kbd>}
              </button>
              <button type="button" {...answering(seat, false)}>
                {t`No`}{" "}
                {key && (
                  <kbd>{t({ message: "Esc", comment: "The Escape key, as printed on it" })}</kbd>
                )}
              </button>
            </div>
          )
        );
      })}
    </div>
  );
}
