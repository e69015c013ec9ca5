import type { Medals } from "../../net/protocol";

export const MEDALS = ["gold", "silver", "bronze"] as const;

/** A medal, marked with its initial so that it is not told by colour alone. */
export function Medal({ medal }: { medal: keyof Medals | null | undefined }) {
  if (!medal) return null;
  return (
    <i class={`medal ${medal}`} role="img" aria-label={`${medal} medal`}>
      {medal.charAt(0).toUpperCase()}
    </i>
  );
}
