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

/** In a WebM file's head: times are in milliseconds, and the duration is a float64 of zero. */
const ZERO_DURATION = [
  0x2a,
  0xd7,
  0xb1,
  0x83,
  0x0f,
  0x42,
  0x40,
  0x44,
  0x89,
  0x88,
  ...Array(8).fill(0),
];
const HEAD_BYTES = 256;

/** Firefox leaves the duration at zero, so that players cannot seek. Other files are not changed. */
export async function withDuration(video: Blob, durationMs: number): Promise<Blob> {
  const head = new Uint8Array(await video.slice(0, HEAD_BYTES).arrayBuffer());
  const at = head.findIndex((_, start) =>
    ZERO_DURATION.every((byte, n) => head[start + n] === byte),
  );
  if (at < 0) return video;
  new DataView(head.buffer).setFloat64(at + ZERO_DURATION.length - 8, durationMs);
  return new Blob([head, video.slice(HEAD_BYTES)], { type: video.type });
}
