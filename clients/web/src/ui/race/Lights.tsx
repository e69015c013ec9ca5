import type { Snapshot } from "../../net/wire";

const GREEN_SECONDS = 0.8;

export function Lights({ moment, sinceGreen }: { moment: Snapshot; sinceGreen: number }) {
  const counting = moment.phase === "countdown";
  if (!counting && sinceGreen > GREEN_SECONDS) return null;
  const toGo = Math.ceil(moment.countdown);
  return (
    <div class="lights" role="img" aria-label={counting ? `Starting in ${toGo}` : "Go"}>
      {[3, 2, 1].map((second) => (
        <i key={second} class={!counting ? "green" : toGo <= second ? "red" : ""}>
          {counting ? toGo === second && second : "GO!"[3 - second]}
        </i>
      ))}
    </div>
  );
}
