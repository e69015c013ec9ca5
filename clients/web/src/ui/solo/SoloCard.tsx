import type { ComponentChildren } from "preact";
import "./solo.css";

/**
 * A card on an empty screen, with no demo race behind it to slow the real one's loading. One that
 * is `late` fades in after a moment, so that a short wait shows nothing.
 */
export function SoloCard({ late, children }: { late?: boolean; children: ComponentChildren }) {
  return (
    <main class="solo-card">
      <div class={late ? "card late" : "card"}>{children}</div>
    </main>
  );
}
