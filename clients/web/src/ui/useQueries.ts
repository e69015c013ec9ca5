// Binds TanStack Query, which does the page's caching, retrying and polling, to Preact.

import {
  QueriesObserver,
  QueryClient,
  type QueryKey,
  type QueryObserverOptions,
  type QueryObserverResult,
} from "@tanstack/query-core";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

const client = new QueryClient({
  defaultOptions: {
    queries: {
      // A party's network may have no way to the internet, and its server is still there.
      networkMode: "always",
      structuralSharing: false,
    },
  },
});
client.mount();

/** Renders the component again when any of them changes. A query is read anew only with its key. */
export function useQueries<T>(queries: QueryObserverOptions<T>[]): QueryObserverResult<T>[] {
  const observer = useMemo(
    () => new QueriesObserver(client, queries as QueryObserverOptions[]),
    [JSON.stringify(queries.map(({ queryKey }) => queryKey))],
  );
  const [, setResults] = useState<unknown>();
  useLayoutEffect(() => observer.subscribe(setResults), [observer]);
  return observer.getCurrentResult() as QueryObserverResult<T>[];
}

export interface Requested<T> {
  value?: T;
  /** Of the latest request. `value` is then still the last good answer. */
  error?: unknown;
  refresh(): void;
}

/**
 * Asks at once, whenever `key` changes, and perhaps `everyMs`. Nothing outlasts the component,
 * and a request that takes the `signal` is then broken off.
 */
export function useRequest<T>(
  key: QueryKey,
  request: (context: { signal: AbortSignal }) => Promise<T>,
  everyMs?: number,
): Requested<T> {
  const [result] = useQueries([
    {
      queryKey: key,
      queryFn: request,
      gcTime: 0,
      retry: false,
      refetchOnWindowFocus: false,
      refetchInterval: everyMs,
      refetchIntervalInBackground: true,
    },
  ]) as [QueryObserverResult<T>];
  // A query with no data forgets its error while it asks again, and the message would blink.
  const error = useRef<unknown>(undefined);
  if (!(result.isPending && result.errorUpdateCount)) error.current = result.error ?? undefined;
  return { value: result.data, error: error.current, refresh: () => void result.refetch() };
}
