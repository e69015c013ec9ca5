import { Select } from "../../ui/widgets/Select";
import { Toggle } from "../../ui/widgets/Toggle";
import type { Draft } from "../draft";
import { branchTitle, PIT_LANE, removeBranch } from "../table/branches";
import { MARKS } from "../table/marks";
import { setUsualWidth, usualWidth } from "../table/roadShape";
import {
  addRoute,
  changeRoad,
  changeRouteAlone,
  MAIN,
  removeRoute,
  roadOf,
  routeNames,
  routeOf,
  routesSharingRoad,
  routeTitle,
  separateRoute,
} from "../table/routes";
import { cutsMarks, setOpen } from "../table/sprint";
import type { FileRoute } from "../table/tableFile";
import { Slider, TextField } from "./fields";

const MOST_BRANCHES = 8;
const NO_BOT = 1.05;

interface Props {
  draft: Draft;
}

/** Chooses the route to show, and which of its roads to edit. */
export function RoadChoice({ draft }: Props) {
  const [table, { route, branch }] = [draft.table.value, draft.road.value];
  const branches = routeOf(table, route).branches ?? [];
  if (draft.tool.value === "road") return null; // a road that was left half drawn could not be raced
  return (
    <div class="field-row">
      <Select
        label="Route"
        value={route}
        options={routeNames(table).map((name) => [name, routeTitle(table, name)])}
        onChange={(route) => draft.chooseRoad({ route })}
      />
      {branches.length > 0 && (
        <Select
          label="Road"
          value={`${branch ?? ""}`}
          options={[
            ["", "Main road"],
            ...branches.map((_, n): [string, string] => [
              `${n}`,
              branchTitle(table, { route, branch: n }),
            ]),
          ]}
          onChange={(n) => draft.chooseRoad({ route, branch: n ? Number(n) : undefined })}
        />
      )}
    </div>
  );
}

/** The settings of the chosen road, and the ways to add to it. */
export function RoadSettings({ draft }: Props) {
  const [table, key] = [draft.table.value, draft.road.value];
  if (draft.tool.value === "road") return null;
  return (
    <section class="stack" aria-label="The road">
      {key.branch === undefined ? (
        <RouteSettings draft={draft} />
      ) : (
        <BranchSettings draft={draft} />
      )}
      <Slider
        draft={draft}
        label="Width"
        value={usualWidth(table, key)}
        range={[100, 400, 2]}
        apply={(width) => setUsualWidth(table, key, width)}
      />
      <fieldset class="button-group">
        <legend>Mark on the road</legend>
        {MARKS.map((mark) => (
          <button
            key={mark.label}
            type="button"
            aria-pressed={draft.tool.value === mark}
            onClick={() => draft.chooseTool(draft.tool.value === mark ? null : mark)}
          >
            {mark.label}
          </button>
        ))}
      </fieldset>
      <Additions draft={draft} />
    </section>
  );
}

function RouteSettings({ draft }: Props) {
  const [table, key] = [draft.table.value, draft.road.value];
  const [route, isMain] = [roadOf(table, key), key.route === MAIN];
  const set = (changes: Partial<FileRoute>) => changeRoad(table, key, changes);
  const sharing = routesSharingRoad(table, key.route).filter((name) => name !== key.route);
  const setSprint = (open: boolean) => {
    if (open && cutsMarks(table, key.route))
      draft.message.value =
        "Marks beyond the sprint's lines are cut off. They come back if you turn it off before moving the road.";
    draft.change(setOpen(table, key.route, open, draft.file.history.value.undo));
  };
  return (
    <>
      {!isMain && (
        <div class="field-row at-bottom">
          <TextField
            draft={draft}
            label="Route's name"
            value={route.title}
            placeholder={routeTitle(table, key.route)}
            apply={(title) => set({ title })}
          />
          <button type="button" onClick={() => draft.change(removeRoute(table, key.route))}>
            Remove route
          </button>
        </div>
      )}
      {sharing.length > 0 && (
        <p class="secondary-text">
          Shares its road with {sharing.map((name) => routeTitle(table, name)).join(", ")}.{" "}
          {isMain ? "Its shape, width and marks carry over." : "Moving a point moves it there too."}
        </p>
      )}
      {sharing.length > 0 && !isMain && (
        <button type="button" onClick={() => draft.change(separateRoute(table, key.route))}>
          Give it a road of its own
        </button>
      )}
      <div class="row space-between">
        <Toggle
          label="Backwards"
          checked={Boolean(route.reverse)}
          onChange={(reverse) => draft.change(changeRouteAlone(table, key.route, { reverse }))}
        />
        <Toggle label="Sprint" checked={Boolean(route.open)} onChange={setSprint} />
      </div>
      <Slider
        draft={draft}
        label="Grit"
        value={route.verge ?? 0}
        range={[0, 5, 0.5]}
        apply={(verge) => set({ verge })}
      />
      <Slider
        draft={draft}
        label="Grid"
        value={route.grid?.columns ?? 2}
        range={[1, 4, 1]}
        apply={(columns) => set({ grid: { ...route.grid, columns } })}
      />
    </>
  );
}

function BranchSettings({ draft }: Props) {
  const [table, key] = [draft.table.value, draft.road.value];
  const { name, skill } = roadOf(table, key);
  const remove = () => {
    draft.change(removeBranch(table, key));
    draft.chooseRoad({ route: key.route });
  };
  return (
    <>
      <div class="field-row at-bottom">
        <TextField
          draft={draft}
          label="Side road's name"
          value={name}
          apply={(name) => changeRoad(table, key, { name })}
        />
        <button type="button" onClick={remove}>
          Remove road
        </button>
      </div>
      <Slider
        draft={draft}
        label="Skill"
        value={skill ?? NO_BOT}
        range={[0, NO_BOT, 0.05]}
        apply={(skill) => changeRoad(table, key, { skill: skill > 1 ? undefined : skill })}
      />
      <p class="secondary-text">Bots of at least that skill take it. Above 1, none does.</p>
    </>
  );
}

function Additions({ draft }: Props) {
  const [table, { route }] = [draft.table.value, draft.road.value];
  const full = (routeOf(table, route).branches?.length ?? 0) >= MOST_BRANCHES;
  const add = (like?: string) => {
    const [added, name] = addRoute(table, like);
    draft.change(added);
    draft.chooseRoad({ route: name });
  };
  return (
    <fieldset class="button-group">
      <legend>Add</legend>
      {["shortcut", PIT_LANE].map((name) => (
        <button key={name} type="button" disabled={full} onClick={() => draft.startBranch(name)}>
          {name}
        </button>
      ))}
      <button type="button" onClick={() => add(route)}>
        copy of this route
      </button>
      <button type="button" onClick={() => add()}>
        new route
      </button>
    </fieldset>
  );
}
