// The parts of the results that compare a race that was taken over with what really happened.

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { Result, TakeoverInfo } from "../../net/protocol";
import { personName } from "../../serverText/names";
import { ordinal } from "../format";
import { replayLink } from "../pageAddress";
import { comparison, type Measure, scoreOf, soloComparison } from "./comparison";

interface Props {
  takeover: TakeoverInfo;
  result: Result;
  measure: Measure;
}

/** A sentence on how one person did with their car. */
export function Verdict({ takeover, result, measure }: Props) {
  const then = takeover.cars[result.racer];
  if (!then) return null;
  const compare = takeover.cars.length > 1 ? comparison : soloComparison;
  const [name, original, outcome] = [
    personName(result.name),
    personName(then.name),
    compare(result, then, measure),
  ];
  return (
    <p class="verdict">
      {name === original ? (
        <>
          <bdi>{name}</bdi>: <b>{outcome}</b>
        </>
      ) : (
        <Trans>
          <bdi>{name}</bdi> in <bdi>{original}</bdi>'s car: <b>{outcome}</b>
        </Trans>
      )}
    </p>
  );
}

/** Where that car really finished, for a cell of the table. */
export function Then({ takeover, result, measure }: Props) {
  const then = takeover.cars[result.racer];
  if (!then) return null;
  if (takeover.cars.length === 1) return <span class="then">{scoreOf(then, measure)}</span>;
  return (
    <span class="then">
      {ordinal(then.place)}
      <span class="minor"> · {scoreOf(then, measure)}</span>
    </span>
  );
}

export function OriginalLink({ takeover }: Pick<Props, "takeover">) {
  const { replay, row, time } = takeover;
  return (
    <a
      href={replayLink({ replay, row, startSeconds: time })}
      target="_blank"
      rel="noopener"
    >{t`Watch what really happened`}</a>
  );
}
