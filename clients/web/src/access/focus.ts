// Finds the controls that can be used, moves the focus among them, and keeps it from being lost.

import { type Box, type Direction, isVertical, nearestTo, nearestToward } from "./nearest";

// not translated: a selector
const CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex]";
/** The share of a list's height that one press scrolls. */
const SCROLL_SHARE = 0.4;
/** A screen's main button may arrive this long after the screen, and still get the focus. */
const LOADING_MS = 1500;

const boxOf = (element: Element): Box => element.getBoundingClientRect();

/** The topmost dialog. One that is opened from another comes after it in the page. */
export function openDialog(): HTMLDialogElement | undefined {
  return [...document.querySelectorAll<HTMLDialogElement>("dialog[open]")].pop();
}

/** The part of the page that can be used. */
export function scope(): HTMLElement {
  return openDialog() ?? document.body;
}

function isShown(element: HTMLElement): boolean {
  return (
    !element.matches(":disabled") &&
    element.getClientRects().length > 0 &&
    getComputedStyle(element).visibility === "visible"
  );
}

function controls(within: HTMLElement = scope()): HTMLElement[] {
  return [...within.querySelectorAll<HTMLElement>(CONTROLS)].filter(
    (each) => each.tabIndex >= 0 && !each.closest("[aria-hidden=true]") && isShown(each),
  );
}

/** The control that has the focus, if it can still be used. */
export function focused(): HTMLElement | undefined {
  const active = document.activeElement as HTMLElement | null;
  const isControl = active?.matches(CONTROLS) && active.tabIndex >= 0;
  return active && isControl && scope().contains(active) && isShown(active) ? active : undefined;
}

export function giveFocus(control: HTMLElement | null | undefined): void {
  if (!control) return;
  control.focus({ preventScroll: true });
  control.scrollIntoView({ block: "nearest", inline: "nearest" });
  // It may have stopped under a bar that sticks to the edge.
  const { left, right, top, bottom } = boxOf(control);
  const isOnTop = (y: number) => control.contains(document.elementFromPoint((left + right) / 2, y));
  if (!isOnTop(top + 2) || !isOnTop(bottom - 2)) control.scrollIntoView({ block: "center" });
}

/** Where the focus starts on a screen. Not in a text field, for which a TV opens its keyboard. */
export function mainControl(): HTMLElement | undefined {
  const all = controls();
  const best = [".primary.big", ".primary", "button, a"].map((selector) =>
    all.find((each) => each.matches(selector)),
  );
  return best.find(Boolean) ?? all[0];
}

/** The element and those around it, from the inside out, as far as the scope. */
function lineage(element: HTMLElement): HTMLElement[] {
  const [all, outermost] = [[element], scope()];
  for (let each = element; each !== outermost && each.parentElement; each = each.parentElement)
    all.push(each.parentElement);
  return all;
}

function scrolls(element: HTMLElement): boolean {
  return (
    element.scrollHeight > element.clientHeight + 1 &&
    /auto|scroll/.test(getComputedStyle(element).overflowY)
  );
}

/** Returns whether it moved. */
function scroll(element: HTMLElement, direction: Direction): boolean {
  if (!isVertical(direction) || !scrolls(element)) return false;
  const before = element.scrollTop;
  element.scrollTop += (direction === "up" ? -1 : 1) * SCROLL_SHARE * element.clientHeight;
  return element.scrollTop !== before;
}

function sticks(control: HTMLElement): boolean {
  return lineage(control).some((each) => getComputedStyle(each).position === "sticky");
}

/** Whether a list that `from` is not in has scrolled the control out of sight. */
function isScrolledAway(control: HTMLElement, from: HTMLElement): boolean {
  const { top, bottom } = boxOf(control);
  return lineage(control).some(
    (list) =>
      !list.contains(from) &&
      scrolls(list) &&
      (bottom <= boxOf(list).top || top >= boxOf(list).bottom),
  );
}

/**
 * Up and down go through a list that scrolls before they leave it, and come last to a bar that
 * sticks, because what is scrolled away lies behind or beyond its neighbours.
 */
function neighbour(from: HTMLElement, direction: Direction): HTMLElement | undefined {
  const all = controls().filter((each) => each !== from && !isScrolledAway(each, from));
  const among = (some: HTMLElement[]) => nearestToward(boxOf(from), direction, some, boxOf);
  const list = isVertical(direction) && lineage(from).find(scrolls);
  const inList = list && among(all.filter((each) => list.contains(each) && !sticks(each)));
  // A list that takes the focus itself has its controls inside it, and so in no direction.
  const inside = direction === "down" || direction === "right" ? controls(from)[0] : undefined;
  return inside || inList || among(all);
}

/** Where no control lies that way, it scrolls, so that text beyond the last one can be read. */
export function moveFocus(direction: Direction): void {
  const from = focused();
  if (!from) giveFocus(mainControl());
  else if (controls(from).length || !scroll(from, direction)) {
    const to = neighbour(from, direction);
    if (to) giveFocus(to);
    else lineage(from).some((each) => scroll(each, direction));
  }
}

/** Puts the focus back when its control has gone or been disabled. */
export class FocusKeeper {
  private last?: { box: Box; screen: Element | null };
  private stopgap?: { control: HTMLElement | undefined; untilMs: number };

  note(control: HTMLElement): void {
    // not translated: a selector
    this.last = { box: boxOf(control), screen: control.closest("dialog, .screen, main") };
  }

  /** On the same screen it goes to the nearest control, and on a new one to the main button. */
  check(nowMs: number): void {
    const [control, last, stopgap] = [focused(), this.last, this.stopgap];
    if (control) {
      const main = control === stopgap?.control && nowMs < stopgap.untilMs && mainControl();
      if (main && main !== control) giveFocus(main);
      else this.note(control);
    } else if (last?.screen?.isConnected && scope().contains(last.screen)) {
      giveFocus(nearestTo(last.box, controls(), boxOf));
    } else {
      this.stopgap = { control: mainControl(), untilMs: nowMs + LOADING_MS };
      giveFocus(this.stopgap.control);
    }
  }

  /** The focus is where somebody wants it, even if a main button has yet to arrive. */
  settle(): void {
    this.stopgap = undefined;
  }

  forget(): void {
    this.last = undefined;
  }
}
