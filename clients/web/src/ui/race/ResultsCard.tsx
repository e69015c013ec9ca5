import type { Results } from "../../net/protocol";
import type { Session } from "../../net/session";
import { CarPicture } from "../CarPicture";
import { clockTime } from "../format";

interface Props {
  session: Session;
  results: Results;
  toLobby(): void;
}

export function ResultsCard({ session, results, toLobby }: Props) {
  const myRows = session.myRows.value;
  return (
    <div class="screen results">
      <section class="card">
        <h1>Results</h1>
        <table>
          <thead>
            <tr>
              <th scope="col">Place</th>
              <th scope="col">Driver</th>
              <th scope="col">Time</th>
              <th scope="col">Best lap</th>
            </tr>
          </thead>
          <tbody>
            {results.standings.map((result) => (
              <tr key={result.racer} class={myRows.includes(result.racer) ? "mine" : ""}>
                <td>{result.place}</td>
                <td>
                  <span class="who">
                    <CarPicture art={result.art} color={result.color} />
                    <bdi>{result.name}</bdi>
                  </span>
                </td>
                <td>
                  {result.finish_time === null ? "Did not finish" : clockTime(result.finish_time)}
                </td>
                <td>{clockTime(result.best_lap)}</td>
              </tr>
            ))}
          </tbody>
        </table>
        <div class="row">
          {session.hosting.value && (
            <button
              type="button"
              class="primary big"
              onClick={() => session.send({ type: "start" })}
            >
              Race again
            </button>
          )}
          <button type="button" onClick={toLobby}>
            Back to the lobby
          </button>
        </div>
      </section>
    </div>
  );
}
