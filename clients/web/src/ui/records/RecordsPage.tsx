import { address } from "../pageAddress";
import { AllRecords } from "./AllRecords";
import { RouteRecordsPage } from "./RouteRecordsPage";
import { readRecordsQuery } from "./recordsApi";
import "./recordsPage.css";

/** All routes at a glance, or the one that the address names. */
export function RecordsPage() {
  void address.value; // to follow a change of the query
  const ranking = readRecordsQuery(location.search);
  if (!ranking.table) return <AllRecords tyres={ranking.tyres} />;
  return <RouteRecordsPage key={ranking.table} {...ranking} />;
}
