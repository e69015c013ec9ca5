// Lets arrow keys, a TV's remote and gamepads work every screen. A screen needs no code for it: the
// focus goes to whichever real button, link or field lies that way.

import { bindingOf } from "../input/keyBindings";
import { hasNoModifier, keyboards } from "../input/keyboard";
import { inMenu } from "../input/onPress";
import { goBack } from "../ui/solo/goBack";
import { choosingButtons, hasCarToDrive, isJustAfterRace, notePress } from "./carOrMenus";
import { adjust, listOptions, movesCaret } from "./fields";
import {
  FocusKeeper,
  focused,
  giveFocus,
  mainControl,
  moveFocus,
  openDialog,
  scope,
} from "./focus";
import { type Direction, isVertical } from "./nearest";
import { isDirection, type PadPress, PadPresses } from "./padPresses";

const PAD_POLL_MS = 16;
const FOCUS_CHECK_MS = 100;
const ARROWS: Record<string, Direction> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
};
/** A remote's Back has a name on Android, and only a number on LG's and Samsung's TVs. */
const REMOTE_BACK: (string | number)[] = ["GoBack", "BrowserBack", 461, 10009];
const ROOM_MENU = ".room-buttons > button";

/** How the focus was last moved. After Tab, arrows work a field as the browser has them do. */
let movedBy: "pointer" | "tab" | "arrows" = "pointer";
/** The arrow that is working the menus. One that is held from a race must not start to. */
let arrowInUse = "";

function setMovedBy(means: typeof movedBy): void {
  movedBy = means;
  document.documentElement.classList.toggle("shows-focus", means !== "pointer");
}

const shows = (selector: string) => scope().querySelector(selector) !== null;
const isDriving = () => hasCarToDrive() && !inMenu();
/** Something is waiting to be told a key or a pad, so no press is for the menus. */
const isAskingForInput = () => shows("[data-takes-input]");

function move(direction: Direction): void {
  setMovedBy("arrows");
  if (!adjust(focused(), direction)) moveFocus(direction);
}

function choose(): void {
  const control = focused();
  setMovedBy("arrows");
  if (!control) giveFocus(mainControl());
  else if (control instanceof HTMLSelectElement) listOptions(control);
  else control.click();
}

/** In mid-race, goes from the car to the buttons over the race, or back. */
function switchCarAndButtons(): void {
  choosingButtons.value = !choosingButtons.value;
  setMovedBy("arrows");
  const offer = document.querySelector<HTMLElement>(".help-offer .primary");
  if (choosingButtons.value) giveFocus(offer ?? document.querySelector<HTMLElement>(ROOM_MENU));
  else focused()?.blur();
}

/** Whether Escape will put away something other than a dialog. */
function hasPopUp(): boolean {
  return !choosingButtons.value && shows(".help-offer, [aria-expanded=true]");
}

/** Does what Escape does, or else leaves the screen. It never leaves a room, but opens its menu. */
function back(): void {
  const [dialog, hadPopUp] = [openDialog(), hasPopUp()];
  const escapeKey = { key: "Escape", code: "Escape", bubbles: true, cancelable: true };
  const isUnused = document.body.dispatchEvent(new KeyboardEvent("keydown", escapeKey));
  document.body.dispatchEvent(new KeyboardEvent("keyup", escapeKey));
  setMovedBy("arrows");
  if (!isUnused) return;
  if (dialog) dialog.close();
  else if (hadPopUp) return;
  else if (hasCarToDrive()) switchCarAndButtons();
  else if (shows(".room")) openRoomMenu();
  else if (location.search) goBack();
}

function openRoomMenu(): void {
  const button = document.querySelector<HTMLElement>(ROOM_MENU);
  setMovedBy("arrows");
  giveFocus(button);
  button?.click();
}

/** Whether the arrow belongs to the editor, to a replay, or to the field that has the focus. */
function isArrowTaken(direction: Direction): boolean {
  const control = focused();
  if (shows(".editor") || movesCaret(control, direction)) return true;
  if (movedBy === "tab" && control?.matches("select, [type=radio], [type=number]")) return true;
  const seeks = movedBy !== "arrows" || !control || control.matches("[type=range]");
  return shows(".replay") && !isVertical(direction) && seeks;
}

function onArrow(event: KeyboardEvent, direction: Direction): void {
  if (isDriving() || event.shiftKey || isArrowTaken(direction)) return;
  event.preventDefault();
  if (event.repeat && arrowInUse !== event.key) return;
  arrowInUse = event.key;
  move(direction);
}

function onEnter(event: KeyboardEvent): void {
  const control = focused();
  if (isDriving()) {
    // Enter is beside a handbrake, so it counts only with every other key up. The lesson uses it.
    const isSteering = keyboards().some(({ actions }) => Object.values(actions).some(Boolean));
    if (control || isSteering || event.repeat || bindingOf(event.code) || shows(".coach-skips"))
      return;
    event.preventDefault();
    switchCarAndButtons();
  } else if (shows(".editor")) return;
  // Held down, it would go on to press whatever gets the focus next.
  else if (event.repeat && !control?.matches("textarea")) event.preventDefault();
  else if (!control || control.matches("select, [type=radio], [type=checkbox]")) {
    event.preventDefault();
    choose();
  } else if (movedBy === "pointer") setMovedBy("tab");
}

function onKeyDown(event: KeyboardEvent): void {
  if (!event.isTrusted || event.isComposing || !hasNoModifier(event)) return;
  const [{ key, code, keyCode, repeat }, nowMs] = [event, performance.now()];
  const direction = ARROWS[key];
  if (!repeat) arrowInUse = "";
  if (key === "Tab") setMovedBy("tab");
  else if (REMOTE_BACK.includes(key) || REMOTE_BACK.includes(keyCode)) {
    if (!location.search && !openDialog()) return; // from the start, it leaves the game
    event.preventDefault();
    if (!repeat) back();
  } else if (isAskingForInput()) return;
  else if (!openDialog() && isJustAfterRace(nowMs)) {
    if (!repeat && bindingOf(code)) notePress(nowMs);
    if (direction) event.preventDefault();
  } else if (direction) onArrow(event, direction);
  else if (key === "Enter") onEnter(event);
  else if (key === "Escape" && !repeat && !openDialog() && !hasPopUp()) {
    if (hasCarToDrive()) switchCarAndButtons();
    else if (shows(".replay")) setMovedBy("tab"); // left and right seek again
  }
}

function onPadPress(press: PadPress): void {
  if (press === "menu") {
    if (openDialog()) back();
    else if (hasCarToDrive()) switchCarAndButtons();
    else openRoomMenu();
  } else if (isDirection(press)) move(press);
  else if (press === "choose") choose();
  else back();
}

function watchPads(): void {
  const readers = new Map<number, PadPresses>();
  let wasAsking = false;
  setInterval(() => {
    const pads = [...(navigator.getGamepads?.() ?? [])].flatMap((pad) => pad ?? []);
    if (!pads.length || document.hidden) return;
    const nowMs = performance.now();
    // The press that answered may have closed the question since the last reading.
    const asking = wasAsking || isAskingForInput();
    wasAsking = isAskingForInput();
    for (const pad of pads) {
      const known = readers.get(pad.index);
      const reader = known ?? new PadPresses();
      readers.set(pad.index, reader);
      const presses = reader.read(pad, nowMs);
      const forCar = isDriving() || (!openDialog() && isJustAfterRace(nowMs));
      if (forCar || asking) reader.stopRepeating();
      if (presses.length) notePress(nowMs);
      // A browser reveals a pad at its first press, which should only show where the focus is.
      if (!known && presses.length && !forCar) setMovedBy("arrows");
      for (const press of known ? presses : [])
        if (press === "menu" || (asking ? press === "back" : !forCar)) onPadPress(press);
    }
  }, PAD_POLL_MS);
}

function keepFocus(): void {
  const keeper = new FocusKeeper();
  addEventListener("click", () => keeper.settle(), true);
  addEventListener("focusin", ({ target }) => keeper.note(target as HTMLElement));
  setInterval(() => {
    if (movedBy === "pointer" || !document.hasFocus() || shows(".editor")) return;
    const nowMs = performance.now();
    // The arrows are the car's again, so a button left with the focus would take every Enter.
    if (isDriving() && movedBy === "arrows") focused()?.blur();
    if (isDriving() || isJustAfterRace(nowMs)) keeper.forget();
    else keeper.check(nowMs);
  }, FOCUS_CHECK_MS);
}

/** Call it once, as the page loads. */
export function navigateMenus(): void {
  // Before the screens' own listeners, which can then see that a key has been used.
  addEventListener("keydown", onKeyDown, true);
  addEventListener("pointerdown", () => setMovedBy("pointer"), true);
  // Any choice returns to the car, unless it only unfolds more choices.
  addEventListener("click", ({ target }) => {
    if (!(target as Element).closest("[aria-expanded]")) choosingButtons.value = false;
  });
  watchPads();
  keepFocus();
}
