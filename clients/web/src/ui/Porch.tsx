import type { ComponentChildren } from "preact";
import { Backdrop } from "./Backdrop";
import { Logo } from "./Logo";

/** The page outside a room: the logo, and a card. */
export function Porch({ children }: { children: ComponentChildren }) {
  return (
    <main class="screen home">
      <Backdrop />
      <Logo />
      <div class="card">{children}</div>
    </main>
  );
}
