import { t } from "@lingui/core/macro";
import { useRef } from "preact/hooks";
import { personName } from "../../serverText/names";
import { clockTime } from "../format";
import { useShareableUrl } from "../lobby/Invite";
import { replayLink } from "../pageAddress";
import { copyFrom } from "../widgets/CopyField";
import type { ReplayView } from "./replayView";
import { ToolButton } from "./ToolButton";

const LINK_ICON =
  "M10 14a4 4 0 0 0 5.7 0l3-3A4 4 0 0 0 13 5.3l-1 1M14 10a4 4 0 0 0-5.7 0l-3 3a4 4 0 0 0 5.7 5.7l1-1";

interface Props {
  view: ReplayView;
  replay: string;
  say(wording: () => string): void;
}

/** Copies a link that opens on this tick and this car. */
export function CopyMomentButton({ view, replay, say }: Props) {
  const page = useShareableUrl();
  const field = useRef<HTMLInputElement>(null);
  const copy = async ({ currentTarget: button }: MouseEvent) => {
    const [input, tick, row] = [field.current as HTMLInputElement, view.wholeTick, view.row];
    input.value = replayLink({ replay, tick, row }, page);
    const copied = await copyFrom(input);
    (button as HTMLElement).focus();
    const name = personName(view.player.data.race.racers[row]?.name ?? "");
    if (copied)
      say(
        () => t`Copied a link to ${name} at ${{ time: clockTime(view.player.secondsAt(tick), 1) }}`,
      );
    else prompt(t`This browser would not copy the link. Here it is:`, input.value);
  };
  return (
    <div class="copy-field button-only">
      <input ref={field} aria-label={t`Link to this moment`} readOnly tabIndex={-1} />
      <ToolButton name={t`Copy link`} text={t`Copy link`} icon={LINK_ICON} onClick={copy} />
    </div>
  );
}
