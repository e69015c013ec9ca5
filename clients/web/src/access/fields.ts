// What arrows and the choose button do in a field, where they do not simply move or click.

import dialogPolyfill from "dialog-polyfill";
import { giveFocus } from "./focus";
import { type Direction, isVertical } from "./nearest";

/** A slider with finer steps than this takes several at a press. */
const MOST_PRESSES = 50;

function isForward(field: HTMLElement, direction: Direction): boolean {
  const onward = getComputedStyle(field).direction === "rtl" ? "left" : "right";
  return direction === "down" || direction === onward;
}

function announceChange(field: HTMLElement): void {
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}

/** Whether the arrow has text to move through. At the text's end it leaves the field. */
export function movesCaret(control: HTMLElement | undefined, direction: Direction): boolean {
  const field = control as HTMLInputElement | undefined;
  if (typeof field?.selectionStart !== "number" || field.readOnly) return false;
  if (isVertical(direction) && !field.matches("textarea")) return false;
  return isForward(field, direction)
    ? field.selectionStart < field.value.length
    : field.selectionEnd !== 0;
}

/** Left and right change a slider or a number. Returns whether the control is one. */
export function adjust(control: HTMLElement | undefined, direction: Direction): boolean {
  if (isVertical(direction) || !control?.matches("[type=range], [type=number]")) return false;
  const field = control as HTMLInputElement;
  if (field.step === "any") return false;
  const steps = (Number(field.max) - Number(field.min)) / Number(field.step || 1);
  const stride = field.type === "range" ? Math.max(Math.round(steps / MOST_PRESSES), 1) : 1;
  field.stepUp(isForward(field, direction) ? stride : -stride);
  announceChange(field);
  return true;
}

/** Shows a drop-down's options as buttons, since a gamepad cannot work the browser's own list. */
export function listOptions(select: HTMLSelectElement): void {
  const [dialog, card] = [document.createElement("dialog"), document.createElement("div")];
  const name = select.getAttribute("aria-label") ?? select.labels[0]?.firstChild?.textContent;
  dialog.setAttribute("aria-label", name ?? "");
  dialog.className = "option-list";
  card.className = "card";
  const buttons = [...select.options].map(({ text, value, lang, disabled, selected }) => {
    const button = Object.assign(document.createElement("button"), { textContent: text, disabled });
    if (lang) button.lang = lang;
    button.setAttribute("aria-current", String(selected));
    button.onclick = () => {
      dialog.close();
      if (select.value === value) return;
      select.value = value;
      announceChange(select);
    };
    return button;
  });
  dialog.onclick = ({ target }) => target === dialog && dialog.close();
  dialog.addEventListener("close", () => {
    dialog.remove();
    giveFocus(select);
  });
  card.append(...buttons);
  dialog.append(card);
  document.body.append(dialog);
  dialogPolyfill.registerDialog(dialog);
  dialog.showModal();
  giveFocus(buttons[select.selectedIndex]);
}
