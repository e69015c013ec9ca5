import { storedSignal } from "../../browserStorage";

/** What this browser's driver has made of the lesson. Skipping to its race counts as done. */
export const lessonState = storedSignal<"new" | "done" | "dismissed">("lesson", "new");
