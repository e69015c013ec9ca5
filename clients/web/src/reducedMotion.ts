let query: MediaQueryList | undefined;

/** Cheap enough to ask in every frame. */
export function prefersReducedMotion(): boolean {
  query ??= matchMedia("(prefers-reduced-motion: reduce)");
  return query.matches;
}
