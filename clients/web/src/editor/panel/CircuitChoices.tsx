import { RoadOutline } from "../dialogs/RoadOutline";
import type { Importer } from "../importer";

/** The circuits of a file that holds several, with a picture of each. */
export function CircuitChoices({ importer }: { importer: Importer }) {
  const waiting = importer.waiting.value;
  if (!waiting) return null;
  return (
    <section class="stack" aria-label="Circuits in the file">
      <p>That file {waiting.doubt ?? "holds several circuits"}. Choose one.</p>
      <div class="table-cards">
        {waiting.choices.map(({ name, length, outline }, n) => (
          <button key={n} type="button" onClick={() => importer.load(waiting.file, n + 1)}>
            <RoadOutline points={outline} open />
            <bdi>{name}</bdi>
            <small>{length}</small>
          </button>
        ))}
      </div>
      <button
        type="button"
        onClick={() => {
          importer.waiting.value = null;
        }}
      >
        Cancel
      </button>
    </section>
  );
}
