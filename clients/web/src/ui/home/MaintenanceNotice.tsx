import { fetchSite } from "../../net/httpApi";
import { usePolling } from "../useServerData";

const REFRESH_MS = 10_000;

/** The operator's warning, for as long as the server is drained. */
export function MaintenanceNotice() {
  const text = usePolling("site", fetchSite, REFRESH_MS).value?.maintenance;
  return text ? <p class="notice">{text}</p> : null;
}
