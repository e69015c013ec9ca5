const MOST_NAME_LETTERS = 60;

/** Only letters, digits and hyphens are kept of the words, which hold people's names. */
export function clipFileName(words: string[], video: Blob): string {
  const kept =
    words
      .join(" ")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const name = [...["tabletop-turbo", ...kept].join("-")].slice(0, MOST_NAME_LETTERS).join("");
  return `${name}.${video.type === "video/mp4" ? "mp4" : "webm"}`;
}
