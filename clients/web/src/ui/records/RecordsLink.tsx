import { t } from "@lingui/core/macro";
import { queryLink } from "../pageAddress";
import { type RankingKey, recordsQuery } from "./recordsApi";

/** For use in a room. It opens a new tab, so that nobody gives up their seat to look. */
export function RecordsLink(ranking: Partial<RankingKey>) {
  return (
    <a
      class="button"
      href={queryLink(recordsQuery(ranking))}
      target="_blank"
      rel="noopener"
    >{t`Records`}</a>
  );
}
