declare module "*.po" {
  export const messages: import("@lingui/core").Messages;
}

// The macro is replaced in the build, so React's package, whose name it has, is not installed.
declare module "@lingui/react/macro" {
  export function Trans(props: {
    children: import("preact").ComponentChildren;
    /** For translators. */
    comment?: string;
    /** Tells apart two uses of the same English words. */
    context?: string;
  }): import("preact").VNode;

  type Forms = Partial<Record<"one" | "two" | "few" | "other", import("preact").ComponentChildren>>;
  export function Plural(props: Forms & { value: number }): import("preact").VNode;
  export function SelectOrdinal(props: Forms & { value: number }): import("preact").VNode;
}
