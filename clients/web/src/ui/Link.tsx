import type { JSX } from "preact";
import { goTo, type Query, queryLink } from "./pageAddress";

type LinkProps = Omit<JSX.IntrinsicElements["a"], "href" | "onClick" | "role"> & {
  to: Query;
  replace?: boolean;
};

/** A link to another screen, which opens with no reload. It can still be opened in a new tab. */
export function Link({ to, replace, children, ...attributes }: LinkProps) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    goTo(to, replace);
  };
  return (
    <a {...attributes} href={queryLink(to)} onClick={follow}>
      {children}
    </a>
  );
}
