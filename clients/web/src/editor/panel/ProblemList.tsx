import { clockTime } from "../../ui/format";
import type { Draft } from "../draft";
import type { SharedProblem } from "../draftCheck";
import { MAIN, routeNames, routeOf, routeTitle } from "../table/routes";
import { inEditorWords, isClear, type WordedProblem } from "./problemWords";

const CLOSE_SCALE = 0.4;

/** What to do next, and the problems that the server found. Choosing one shows it on the map. */
export function ProblemList({ draft }: { draft: Draft }) {
  const [tool, table, { check }] = [draft.tool.value, draft.table.value, draft];
  if (tool === "road") return <DrawingHint draft={draft} />;
  const problems = check.problems.value.map((problem) => ({
    ...problem,
    ...inEditorWords(table, problem, draft.route.value),
  }));
  const show = ({ x, y, road, thing }: SharedProblem & WordedProblem) => {
    draft.chooseRoad(road);
    draft.select(thing);
    const scale = Math.max(draft.viewport.value?.scale ?? 0, CLOSE_SCALE);
    draft.viewport.value = x !== null && y !== null ? { x, y, scale } : null;
  };
  return (
    <section class="problem-list" aria-label="Problems">
      {draft.file.storageFailed.value && (
        <p class="error-message" role="alert">
          This browser is not keeping your changes. Download the table, or delete some of My tables.
        </p>
      )}
      {tool && (
        <p class="mine">
          Click the map to put the {"part" in tool ? `${tool.part.name}` : tool.label} there.
        </p>
      )}
      {check.raceable.value ? (
        <Verdict draft={draft} />
      ) : check.isCurrent.value ? null : (
        <p class="secondary-text">
          {check.failure.value ? `Not checked. ${check.failure.value}` : "Checking…"}
        </p>
      )}
      {problems.map((problem, n) => (
        <button
          key={problem.message}
          type="button"
          class={problem.severity === "error" ? "severity-error" : "severity-warning"}
          onClick={() => show(problem)}
        >
          <b>{n + 1}</b>
          <span>
            {problem.severity === "warning" && "Warning: "}
            {problem.text}
            {routeNames(table).length > 1 && (
              <small>
                {(problem.routes.length || problem.road.route === MAIN
                  ? problem.routes
                  : [problem.road.route]
                )
                  .map((name) => routeTitle(table, name))
                  .join(", ")}
              </small>
            )}
          </span>
        </button>
      ))}
      {!check.problems.value.length && !tool && (
        <p class="secondary-text">Drag a point to move the road, or a small one to add to it.</p>
      )}
    </section>
  );
}

function Verdict({ draft }: { draft: Draft }) {
  const { cars = null, bot_lap = null, problems = [] } = draft.check.latest.value ?? {};
  const isSprint = routeOf(draft.table.value, draft.route.value).open;
  return isClear(bot_lap, problems) ? (
    <p class="ahead">
      Ready to race, with up to {cars} cars. A bot {isSprint ? "takes" : "laps in"}{" "}
      {clockTime(bot_lap, 1)}.
    </p>
  ) : (
    <p>You can drive it, but some cars may not get round.</p>
  );
}

function DrawingHint({ draft }: { draft: Draft }) {
  const { route, branch } = draft.road.value;
  const [tooFew, isOnlyRoad] = [!draft.canFinish.value, route === MAIN && branch === undefined];
  return (
    <div class="row space-between problem-list">
      <p>
        {branch === undefined
          ? "Click the map to lay the road, point by point."
          : "Click where it leaves the road, then along its way, and last where it joins again."}
      </p>
      <button
        type="button"
        class="primary"
        disabled={tooFew && isOnlyRoad}
        onClick={() => draft.finishTool()}
      >
        {tooFew && !isOnlyRoad ? "Cancel" : "Done"}
      </button>
    </div>
  );
}
