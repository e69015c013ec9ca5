// Keeps the second half of a double click from doing something that nobody meant.

import { useRef } from "preact/hooks";

/** The first click may change the screen. The second is ignored if it lands on another control. */
export function ignoreStrayClicks(): void {
  let previous: Element | null = null;
  const onClick = (event: MouseEvent) => {
    const control = (event.target as Element).closest("button, a, label");
    if (event.detail > 1 && control !== previous) {
      event.preventDefault();
      event.stopPropagation();
    } else previous = control;
  };
  addEventListener("click", onClick, true);
}

/** A click handler that takes a double click as one. */
export function singleClick(action: () => void): (event: MouseEvent) => void {
  return ({ detail }) => {
    if (detail <= 1) action();
  };
}

/** Gives a function that makes a request, unless an earlier one is still unanswered. */
export function useOneAtATime(): (request: () => Promise<unknown>) => void {
  const waiting = useRef(false);
  return (request) => {
    if (waiting.current) return;
    waiting.current = true;
    void request().finally(() => {
      waiting.current = false;
    });
  };
}
