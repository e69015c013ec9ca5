import { aroundOrdinal } from "../../format";

/** A driver's place, with its digits larger than the rest of the ordinal. */
export function Place({ place }: { place: number }) {
  const [before, after] = aroundOrdinal(place);
  return (
    <p class="place">
      {before && <small>{before}</small>}
      {place}
      {/* A full stop, as in German, belongs on the line, and so does a Chinese or Korean counter. */}
      {/^[a-zºª°]+$/.test(after) ? <sup>{after}</sup> : <small>{after}</small>}
    </p>
  );
}
