import { batch, computed, signal } from "@preact/signals";
import type { Point } from "../maths";
import type { PropInfo } from "../net/protocol";
import { DraftCheck } from "./draftCheck";
import { DraftHistory } from "./draftHistory";
import type { History, SavedLink } from "./draftStore";
import type { Viewport } from "./map/viewport";
import { addBranch, drawBranch, finishBranch, removeBranch, roadNearest } from "./table/branches";
import { addMark, type Mark } from "./table/marks";
import { changed, partsOf, withParts } from "./table/parts";
import { trafficHeading } from "./table/ramps";
import { splicePoint } from "./table/roadShape";
import {
  MAIN,
  type RoadKey,
  removeRoute,
  roadOf,
  routeNames,
  routeOf,
  sameValue,
} from "./table/routes";
import { removed, selectables } from "./table/selection";
import type { FilePart, Pair, Selection, TableFile } from "./table/tableFile";

const FEWEST_POINTS = 3;

/** What a click on the map adds: a point of the road, a mark on it, or a prop. */
export type Tool = "road" | Mark | PropInfo;

/** The table being edited, and what is chosen in it. A choice lapses when its object is undone. */
export class Draft {
  readonly file = new DraftHistory();
  readonly table = computed(() => this.file.stored.value.table);
  readonly message = signal("");
  /** Null fits the whole road. */
  readonly viewport = signal<Viewport | null>(null);
  private readonly chosenBranch = signal<number | undefined>(undefined);
  private readonly chosenTool = signal<Exclude<Tool, "road"> | null>(null);
  /** The road that clicks add points to. */
  private readonly drawnRoad = signal<RoadKey | null>(null);
  /** The clicks behind each shape that the branch being drawn has had, which undo may bring back. */
  private readonly clicksByCentre = new Map<string, Pair[]>();
  private readonly chosen = signal<Selection | null>(null);

  readonly route = computed(() => {
    const name = this.file.chosenRoute.value;
    return routeNames(this.table.value).includes(name) ? name : MAIN;
  });
  /** The road whose points and marks have handles. A branch that is half drawn comes first. */
  readonly road = computed((): RoadKey => {
    const branches = routeOf(this.table.value, this.route.value).branches ?? [];
    const half = branches.findIndex(({ centre }) => centre.length < FEWEST_POINTS);
    const branch = half < 0 ? this.chosenBranch.value : half;
    return { route: this.route.value, branch: branches[branch ?? -1] && branch };
  });
  readonly tooFewPoints = computed(
    () => roadOf(this.table.value, this.road.value).centre.length < FEWEST_POINTS,
  );
  /** Two points make a straight branch. */
  readonly canFinish = computed(() => {
    const [table, road] = [this.table.value, this.road.value];
    return roadOf(table, road).centre.length >= FEWEST_POINTS - Number(road.branch !== undefined);
  });
  readonly tool = computed((): Tool | null => {
    const isDrawing = this.tooFewPoints.value || sameValue(this.drawnRoad.value, this.road.value);
    return isDrawing ? "road" : this.chosenTool.value;
  });
  readonly selection = computed(() => {
    const chosen = this.chosen.value;
    const isChosen = ({ kind, index }: Selection) =>
      kind === chosen?.kind && index === chosen.index;
    return chosen && selectables(this.table.value, this.road.value).some(isChosen) ? chosen : null;
  });
  readonly check = new DraftCheck(this.table, this.route, this.tooFewPoints);

  change(table: TableFile, gesture?: string): void {
    this.file.change(table, gesture);
  }

  step(way: keyof History): void {
    this.chosen.value = null;
    this.file.step(way);
  }

  open(id: string): void {
    this.file.open(id);
    this.startAfresh();
  }

  create(table: TableFile, link?: SavedLink): void {
    this.file.create(table, link);
    this.startAfresh();
  }

  select(selection: Selection | null): void {
    this.chosen.value = selection;
  }

  chooseRoad({ route, branch }: RoadKey): void {
    batch(() => {
      this.file.chosenRoute.value = route;
      this.chosenBranch.value = branch;
      this.putDown();
    });
  }

  chooseTool(tool: Exclude<Tool, "road"> | null): void {
    if (this.tool.value === "road") this.finishTool();
    this.chosenTool.value = tool;
  }

  startBranch(name: string): void {
    const [table, branch] = addBranch(this.table.value, this.route.value, name);
    this.change(table);
    this.chooseRoad({ route: this.route.value, branch });
  }

  /** Uses the tool at that place. */
  place(at: Point): void {
    const [tool, table, road] = [this.tool.value, this.table.value, this.road.value];
    if (!tool) return;
    this.chosenTool.value = null;
    this.chosenBranch.value = road.branch;
    if (tool === "road") this.addPoint(at);
    else if ("part" in tool) this.placeProp(tool, at);
    else {
      const key = tool.kind === "timelines" ? { route: road.route } : roadNearest(table, road, at);
      const [marked, index] = addMark(table, key, tool, at);
      this.change(marked);
      this.chooseRoad(key);
      this.select({ kind: tool.kind, index });
    }
  }

  /** Puts the tool down. A branch or a route that has too few points to be a road is given up. */
  finishTool(): void {
    const [table, road] = [this.table.value, this.road.value];
    const isBranch = road.branch !== undefined;
    if (this.tool.value === "road" && isBranch) {
      const finished = this.canFinish.value
        ? finishBranch(table, road, this.clicks())
        : removeBranch(table, road);
      if (!sameValue(finished, table)) this.change(finished);
    } else if (!this.canFinish.value && road.route !== MAIN && table.centre.length >= FEWEST_POINTS)
      this.change(removeRoute(table, road.route));
    this.putDown();
  }

  deleteSelection(): void {
    const selection = this.selection.value;
    this.chosen.value = null;
    if (selection) this.change(removed(this.table.value, this.road.value, selection));
  }

  private putDown(): void {
    this.chosen.value = this.chosenTool.value = this.drawnRoad.value = null;
    this.clicksByCentre.clear();
  }

  private addPoint(at: Point): void {
    const [table, road] = [this.table.value, this.road.value];
    this.drawnRoad.value = road;
    if (road.branch === undefined) {
      this.change(splicePoint(table, road, roadOf(table, road).centre.length, at));
      return;
    }
    const clicks: Pair[] = [...this.clicks(), [Math.round(at.x), Math.round(at.y)]];
    const drawn = drawBranch(table, road, clicks);
    this.clicksByCentre.set(roadOf(drawn, road).centre.join(), clicks);
    this.change(drawn);
  }

  private clicks(): Pair[] {
    const { centre } = roadOf(this.table.value, this.road.value);
    return this.clicksByCentre.get(centre.join()) ?? centre;
  }

  /** Ramps and holes (`pits`) are turned to line up with the road. */
  private placeProp({ kind, part }: PropInfo, at: Point): void {
    const table = this.table.value;
    const heading = trafficHeading(table, this.route.value, at);
    // A copy of a loose obstacle is a fixed one: loose things have a list of their own.
    const placed = changed(part as unknown as FilePart, {
      x: Math.round(at.x),
      y: Math.round(at.y),
      angle: kind === "ramps" || kind === "pits" ? Number(heading.toFixed(2)) : 0,
      heading: undefined,
      loose: undefined,
    });
    const parts = partsOf(table, kind);
    this.change(withParts(table, kind, [...parts, placed]));
    this.select({ kind, index: parts.length });
  }

  private startAfresh(): void {
    this.chooseRoad({ route: MAIN });
    this.check.forget();
    this.viewport.value = null;
  }
}
