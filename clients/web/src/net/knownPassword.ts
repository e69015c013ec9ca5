import { signal } from "@preact/signals";
import { readStored, writeStored } from "../browserStorage";
import { lastSeat } from "./lastSeat";
import type { RoomInfo } from "./protocol";

/** The password that this browser last gave for a room. Another host may since have changed it. */
export class KnownPassword {
  text: string;
  readonly version = signal(0);

  constructor(
    private readonly code: string,
    given: string,
  ) {
    const seat = lastSeat();
    const { password = "", passwordVersion = 0 } = seat?.code === code ? seat : {};
    this.text = given || readStored("sessionStorage", `password.${code}`, password);
    this.version.value = readStored("sessionStorage", `password-version.${code}`, passwordVersion);
  }

  /** Null if the room has a password and this is not known to be it. */
  currentIn({ options, password_version }: RoomInfo): string | null {
    if (!options.locked) return "";
    return this.text && this.version.value === password_version ? this.text : null;
  }

  /** The text is the room's password at that version, or with null is not its password. */
  confirm(version: number | null, text = this.text): void {
    this.text = text;
    this.version.value = version ?? -1;
    writeStored("sessionStorage", `password.${this.code}`, text);
    writeStored("sessionStorage", `password-version.${this.code}`, this.version.value);
  }
}
