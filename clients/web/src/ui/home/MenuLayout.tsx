import type { ComponentChildren } from "preact";
import { DemoRace } from "./DemoRace";

/** The frame of every page outside a room: the logo and a card, over a demo race. */
export function MenuLayout({ children }: { children: ComponentChildren }) {
  return (
    <MenuBackdrop class="one-card">
      <div class="card">{children}</div>
    </MenuBackdrop>
  );
}

/** The logo and the demo race, for a page that lays out its own cards. */
export function MenuBackdrop(props: { class: string; children: ComponentChildren }) {
  return (
    <main class={`screen home ${props.class}`}>
      <DemoRace />
      <Logo />
      {props.children}
    </main>
  );
}

function Logo() {
  return (
    // not translated: the game's name
    <h1 class="logo" lang="en" dir="ltr" translate={false}>
      <span>Tabletop</span> <strong>Turbo</strong>
    </h1>
  );
}
