import { t } from "@lingui/core/macro";
import { goTo } from "../pageAddress";
import { Toggle } from "../widgets/Toggle";
import { type RankingKey, recordsQuery } from "./recordsApi";

/** Laps with real tyres have boards of their own. */
export function TyresToggle(shown: Partial<RankingKey>) {
  return (
    <Toggle
      label={t`With real tyres`}
      checked={Boolean(shown.tyres)}
      onChange={(tyres) => goTo(recordsQuery({ ...shown, tyres }), true)}
    />
  );
}
