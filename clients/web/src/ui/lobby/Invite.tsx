import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { linkTo } from "../place";

export function Invite({ code }: { code: string }) {
  const field = useRef<HTMLInputElement>(null);
  const copied = useSignal(false);
  const link = linkTo({ code, watching: false });
  const copy = async () => {
    field.current?.select();
    // Over plain http on a LAN there is no navigator.clipboard.
    await (navigator.clipboard?.writeText(link) ?? document.execCommand("copy"));
    copied.value = true;
  };
  return (
    <div class="invite">
      <input ref={field} aria-label="Invite link" readOnly value={link} />
      <button type="button" onClick={copy}>
        {copied.value ? "Copied" : "Copy link"}
      </button>
    </div>
  );
}
