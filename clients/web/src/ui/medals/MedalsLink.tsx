import { t } from "@lingui/core/macro";
import { Link } from "../Link";
import { MedalTotals } from "./MedalTotals";
import { useMedalGrid } from "./medalGrid";

/** On the home page: the way to the grid, with this person's totals. */
export function MedalsLink({ primary }: { primary: boolean }) {
  const routes = useMedalGrid().value?.routes;
  return (
    <Link class={`button medals-link ${primary ? "primary" : ""}`} to={{ medals: "" }}>
      <b>{t`Medals`}</b>{" "}
      {routes?.some(({ medal }) => medal) ? (
        <MedalTotals routes={routes} />
      ) : (
        <span>{t`Time trials and cups`}</span>
      )}
    </Link>
  );
}
