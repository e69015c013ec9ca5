import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { errorMessage } from "../../net/httpApi";
import { Link } from "../Link";
import type { Query } from "../pageAddress";
import type { Requested } from "../useQueries";
import { Icon } from "../widgets/Icon";
import "./browsing.css";

/** By title, so that someone who comes back from a drive finds their place. */
const scrolledPx = new Map<string, number>();

interface Props {
  title: string;
  /** The screen that its arrow leads to. */
  up: Query;
  /** Whether it has its full height yet. */
  ready: boolean;
  summary?: ComponentChildren;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

/** The frame of a page that is too large for the menu's card. */
export function BrowsingPage({ title, up, ready, summary, tools, children }: Props) {
  const page = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (ready) page.current?.scrollTo(0, scrolledPx.get(title) ?? 0);
  }, [ready, title]);
  return (
    <main
      class="browsing"
      ref={page}
      onScroll={({ currentTarget }) => ready && scrolledPx.set(title, currentTarget.scrollTop)}
    >
      <header>
        <Link class="button icon" to={up} aria-label="Back">
          <Icon path="M15 5l-7 7 7 7" />
        </Link>
        <h1>
          <bdi>{title}</bdi>
        </h1>
        {summary && <div class="browsing-summary">{summary}</div>}
        <div class="browsing-tools">{tools}</div>
      </header>
      {children}
    </main>
  );
}

/** Nothing once the request has been answered. If it failed, why, and a way to ask again. */
export function Loading({ value, error, refresh }: Requested<unknown>) {
  if (error)
    return (
      <div class="notice row space-between">
        <p role="alert">{errorMessage(error)}</p>
        <button type="button" onClick={refresh}>
          Try again
        </button>
      </div>
    );
  return value ? null : (
    <p class="browsing-wait secondary-text" role="status">
      Loading…
    </p>
  );
}
