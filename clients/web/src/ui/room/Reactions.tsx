import { t } from "@lingui/core/macro";
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { bindingOf } from "../../input/keyBindings";
import { hasNoModifier } from "../../input/keyboard";
import { Listeners } from "../../listeners";
import { PHRASES, type Say } from "../../net/protocol";
import type { RoomSession } from "../../net/roomSession";
import { phraseText } from "../../serverText/names";
import { reactionsShown } from "../../settings";
import { address } from "../pageAddress";
import { Icon } from "../widgets/Icon";

const TEXT_FIELDS = "input:not([type=radio]):not([type=checkbox]), dialog *";
const ALL_PHRASES = Object.keys(PHRASES) as Say["phrase"][];

/** Opens the preset phrases. It is not a dialog, which would take the controls from a driver. */
export function ReactionButton({ session }: { session: RoomSession }) {
  const open = useSignal(false);
  const allowed = session.room.value?.options.reactions;
  useEffect(() => {
    if (!allowed) return;
    const listeners = new Listeners();
    listeners.add(window, "keydown", (event: KeyboardEvent) => {
      const phrase = ALL_PHRASES[Number(/^Digit(\d)$/.exec(event.code)?.[1]) - 1];
      const typing = document.activeElement?.matches(TEXT_FIELDS);
      if (phrase && !typing && !event.repeat && hasNoModifier(event) && !bindingOf(event.code))
        session.send({ type: "say", phrase });
      if (event.code === "Escape") open.value = false;
    });
    listeners.add(window, "pointerdown", ({ target }) => {
      if (!(target as Element).closest(".reaction-button")) open.value = false;
    });
    return listeners.removeAll;
  }, [session, allowed, open]);
  if (!allowed) return null;
  const say = (phrase: Say["phrase"]) => {
    session.send({ type: "say", phrase });
    open.value = false;
  };
  return (
    <div class="reaction-button">
      <button
        type="button"
        class="icon"
        aria-label={t`Say something`}
        aria-expanded={open.value}
        onClick={() => {
          open.value = !open.value;
        }}
      >
        <Icon path="M5 5h14v10h-8l-4 4v-4H5z" />
      </button>
      {open.value && (
        <div class="phrases card">
          {ALL_PHRASES.map((phrase, n) => (
            <button
              key={phrase}
              type="button"
              title={t({
                message: `Key ${{ digit: n + 1 }}`,
                comment: "The keyboard's shortcut for a phrase",
              })}
              onClick={() => say(phrase)}
            >
              {phraseText(phrase)}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}

/** What people have just said. A spectator goes unnamed, as a name would be free text. */
export function ReactionFeed({ session }: { session: RoomSession }) {
  const room = session.room.value;
  const shown = reactionsShown.value && !address.value.quiet ? session.reactions.value : [];
  return (
    <ul class="reactions" aria-label={t`Reactions`} aria-live="polite">
      {shown.map(({ key, member, phrase }) => {
        const ownSeat = room?.members.find(({ id }) => id === member)?.seats[0];
        const seat = room?.seats.find(({ seat }) => seat === ownSeat);
        return (
          <li key={key} style={{ borderColor: seat?.color }}>
            <bdi>{seat?.name ?? t`A spectator`}</bdi> <b>{phraseText(phrase)}</b>
          </li>
        );
      })}
    </ul>
  );
}
