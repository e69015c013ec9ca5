/** 83.456 seconds as 1:23.456, cut to the given number of decimals. */
export function clockTime(seconds: number | null | undefined, decimals = 3): string {
  if (seconds === null || seconds === undefined) return "–";
  const thousandths = Math.max(Math.round(seconds * 1000), 0);
  const rest = String(thousandths % 60000).padStart(5, "0");
  const fraction = rest.slice(2, 2 + decimals);
  return `${Math.floor(thousandths / 60000)}:${rest.slice(0, 2)}${fraction && `.${fraction}`}`;
}

/** One of the server's messages, with a capital and a full stop. */
export function sentence(message: string): string {
  return `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}

export function ordinalSuffix(place: number): string {
  const isTeen = Math.floor(place / 10) % 10 === 1;
  return (!isTeen && ["st", "nd", "rd"][(place % 10) - 1]) || "th";
}

export function ordinal(place: number): string {
  return `${place}${ordinalSuffix(place)}`;
}

export function pluralise(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A gap in seconds, such as +0.25 or −1.10. */
export function signedSeconds(seconds: number): string {
  return `${seconds < 0 ? "−" : "+"}${Math.abs(seconds).toFixed(2)}`;
}

export const TYRE_NAMES = { road: "Road", slick: "Slick", rally: "Rally" };

/** A day, from seconds since 1970, in the reader's own style. */
export function shortDate(seconds: number): string {
  const date = new Date(seconds * 1000);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(undefined, { day: "numeric", month: "short", year });
}

export function dateAndTime(seconds: number): string {
  const time = new Date(seconds * 1000).toLocaleTimeString(undefined, { timeStyle: "short" });
  return `${shortDate(seconds)}, ${time}`;
}
