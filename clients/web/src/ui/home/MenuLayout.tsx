import type { ComponentChildren } from "preact";
import type { TableRoute } from "../../net/httpApi";
import { DemoRace } from "./DemoRace";

interface Props {
  /** Where the demo race is run, if not on any table. Null is for none, which saves its download. */
  demo?: TableRoute | null;
  children: ComponentChildren;
}

/** The frame of every page outside a room: the logo and a card, over a demo race. */
export function MenuLayout({ demo, children }: Props) {
  return (
    <MenuBackdrop class="one-card" demo={demo}>
      <div class="card">{children}</div>
    </MenuBackdrop>
  );
}

/** The logo and the demo race, for a page that lays out its own cards. */
export function MenuBackdrop(props: Props & { class: string }) {
  return (
    <main class={`screen home ${props.class}`}>
      {props.demo !== null && <DemoRace tableRoute={props.demo} />}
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
