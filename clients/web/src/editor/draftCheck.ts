import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { checkTable, errorMessage } from "../net/httpApi";
import type { ProblemInfo, TableCheck, TableDrawing } from "../net/protocol";
import type { TableFile } from "./table/tableFile";

const CHECK_DELAY_MS = 150;
const RETRY_MS = 3000;
const SAME_PLACE_UNITS = 200;

/** A problem, with every route that has it. */
export interface SharedProblem extends ProblemInfo {
  routes: string[];
}

/** Problems of one kind in one place are one problem, whichever routes pass there. */
export function mergeProblems(problems: ProblemInfo[]): SharedProblem[] {
  const merged: SharedProblem[] = [];
  for (const { route, ...problem } of problems) {
    const prefix = `route ${route}: `;
    const message = problem.message.slice(problem.message.startsWith(prefix) ? prefix.length : 0);
    const isNear = ({ x, y }: ProblemInfo) =>
      Math.hypot((x ?? NaN) - (problem.x ?? NaN), (y ?? NaN) - (problem.y ?? NaN)) <
      SAME_PLACE_UNITS;
    const same = merged.find(
      (other) =>
        other.message === message ||
        (other.kind === problem.kind &&
          other.severity === problem.severity &&
          !other.routes.includes(route ?? "") &&
          isNear(other)),
    );
    if (!same) merged.push({ ...problem, message, route, routes: route ? [route] : [] });
    else if (route && !same.routes.includes(route)) same.routes.push(route);
  }
  return merged;
}

/** What the server last said of the table that is being edited. */
export class DraftCheck {
  readonly latest = signal<(TableCheck & { table: TableFile; route: string }) | null>(null);
  /** The last road that could be drawn. */
  readonly drawing = signal<TableDrawing | null>(null);
  /** Why the latest request got no answer, or blank. */
  readonly failure = signal("");
  readonly problems = computed(() => mergeProblems(this.latest.value?.problems ?? []));
  readonly isCurrent = computed(() => this.latest.value?.table === this.table.value);
  readonly raceable = computed(() => this.isCurrent.value && Boolean(this.latest.value?.ok));
  private busy = false;
  private running = false;

  constructor(
    private readonly table: ReadonlySignal<TableFile>,
    private readonly route: ReadonlySignal<string>,
    private readonly unfinished: ReadonlySignal<boolean>,
  ) {}

  /** Checks after each change, until the function that it returns is called. */
  start(): () => void {
    this.running = true;
    const stop = effect(() => {
      const timer = this.isDue() ? setTimeout(() => this.check(), CHECK_DELAY_MS) : undefined;
      return () => clearTimeout(timer);
    });
    return () => {
      this.running = false;
      stop();
    };
  }

  forget(): void {
    this.latest.value = this.drawing.value = null;
  }

  private isDue(): boolean {
    const answered = this.isCurrent.value && this.latest.value?.route === this.route.value;
    return !answered && !this.unfinished.value && this.table.value.centre.length > 2;
  }

  /** Sends one check at a time, so that a slow server is asked less often and answers in order. */
  private async check(): Promise<void> {
    if (this.busy || !this.running || !this.isDue()) return;
    const [table, route] = [this.table.value, this.route.value];
    this.busy = true;
    try {
      const checked = await checkTable(table, route);
      this.latest.value = { ...checked, table, route };
      this.drawing.value = checked.drawing ?? this.drawing.value;
      this.failure.value = "";
    } catch (error) {
      this.failure.value = errorMessage(error);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    this.busy = false;
    setTimeout(() => this.check(), CHECK_DELAY_MS);
  }
}
