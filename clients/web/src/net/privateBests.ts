import { signal } from "@preact/signals";
import { publishLaps } from "./httpApi";
import type { NewRecord, RaceInfo, SeatInfo } from "./protocol";
import { answerAboutLaps, setAnswerAboutLaps } from "./publicLaps";

/** Someone's latest best in a private room. `guest` is as in `answerAboutLaps`. */
export interface PrivateBest extends NewRecord {
  name: string;
  guest: string;
  state: "private" | "published" | "failed";
}

/** The bests that the people at this screen set in a private room, and what becomes of them. */
export class PrivateBests {
  readonly latest = signal<PrivateBest[]>([]);

  /** `seats` are this screen's. One who has said yes is not asked again. */
  note(records: NewRecord[], race: RaceInfo, seats: SeatInfo[]): void {
    for (const record of records) {
      const { name = "", person = null } = race.racers[record.racer] ?? {};
      const own = seats.find((each) => each.person === person);
      if (record.public || !own) continue;
      const guest = own.guest ? name : "";
      const best: PrivateBest = { ...record, name, guest, state: "private" };
      this.keep(best);
      if (answerAboutLaps(guest))
        publishLaps(guest).then(
          () => this.keep({ ...best, state: "published" }),
          () => this.keep({ ...best, state: "failed" }),
        );
    }
  }

  /** At a new race, only the questions that are still open stay. */
  forgetAnswered(): void {
    this.latest.value = this.latest.value.filter(needsAnswer);
  }

  /** `name` is to be shown in place of the one that the laps were driven under. */
  async answer(best: PrivateBest, yes: boolean, name?: string): Promise<void> {
    await setAnswerAboutLaps(best.guest, yes, name);
    this.keep({ ...best, state: yes ? "published" : "private" });
  }

  private keep(best: PrivateBest): void {
    this.latest.value = [...this.latest.value.filter(({ guest }) => guest !== best.guest), best];
  }
}

export function needsAnswer({ guest, state }: PrivateBest): boolean {
  return state === "failed" || answerAboutLaps(guest) === undefined;
}
