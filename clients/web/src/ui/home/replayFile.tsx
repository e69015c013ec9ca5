// The two ways to choose a replay file: a button, and dropping it on the page.

import { t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Listeners } from "../../listeners";
import { address } from "../pageAddress";

/** `number` tells one choice from the next, as a file may change and keep its name. */
export const chosenFile = signal<{ file: File; number: number } | null>(null);

function play(file: File): void {
  chosenFile.value = { file, number: (chosenFile.value?.number ?? 0) + 1 };
  if (location.search !== "?file") history.pushState(null, "", "?file");
  address.value = { code: "" };
}

interface ButtonProps {
  class?: string;
  children: ComponentChildren;
}

export function ReplayFileButton(props: ButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" class={props.class} onClick={() => input.current?.click()}>
        {props.children}
      </button>
      {/* No `accept`: an iPhone would grey out every file of a type that it does not know. */}
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.[0]) play(currentTarget.files[0]);
          currentTarget.value = "";
        }}
      />
    </>
  );
}

/** Takes a file that is dropped anywhere on the page, and says so while one is held over it. */
export function ReplayFileDrop() {
  const [isHeldOver, setHeldOver] = useState(false);
  useEffect(() => {
    const listeners = new Listeners();
    let elementsEntered = 0;
    const onDrag = (event: DragEvent) => {
      // not translated: the browser's name for a kind of drag
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "dragenter") elementsEntered++;
      if (event.type === "dragleave") elementsEntered--;
      if (event.type === "drop") elementsEntered = 0;
      setHeldOver(elementsEntered > 0);
      const file = event.type === "drop" && event.dataTransfer.files[0];
      if (file) play(file);
    };
    for (const type of ["dragenter", "dragover", "dragleave", "drop"])
      listeners.add(window, type, onDrag);
    return listeners.removeAll;
  }, []);
  return isHeldOver ? <p class="file-drop">{t`Drop a replay to watch it`}</p> : null;
}
