import { t } from "@lingui/core/macro";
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
const followedLink = new Map<string, string | undefined>();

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
    const main = page.current;
    if (!main || !ready) return;
    main.scrollTo(0, scrolledPx.get(title) ?? 0);
    // The keyboard goes on from the link that was last followed, or else scrolls the page.
    const links = [...main.querySelectorAll("a")];
    const last = links.find(({ href }) => href === followedLink.get(title));
    if (!main.contains(document.activeElement)) (last ?? main).focus({ preventScroll: true });
  }, [ready, title]);
  return (
    <main
      class="browsing"
      ref={page}
      tabIndex={-1}
      onClickCapture={({ target }) => {
        const link = (target as Element).closest("a");
        followedLink.set(title, link?.closest("header") ? undefined : link?.href);
      }}
      onScroll={({ currentTarget }) => ready && scrolledPx.set(title, currentTarget.scrollTop)}
    >
      <header>
        <Link class="button icon browsing-back" to={up} aria-label={t`Back`}>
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
          {t`Try again`}
        </button>
      </div>
    );
  return value ? null : (
    <p class="browsing-wait secondary-text" role="status">
      {t`Loading…`}
    </p>
  );
}
