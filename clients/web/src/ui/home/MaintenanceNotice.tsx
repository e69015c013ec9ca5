import { fetchSite } from "../../net/httpApi";
import { useRequest } from "../useQueries";

const REFRESH_MS = 10_000;

/** The operator's warning, for as long as the server is drained. */
export function MaintenanceNotice() {
  const text = useRequest(["site"], fetchSite, REFRESH_MS).value?.maintenance;
  return text ? (
    <p class="notice" dir="auto">
      {text}
    </p>
  ) : null;
}
