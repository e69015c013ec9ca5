import { t } from "@lingui/core/macro";
import { errorMessage, Refusal } from "../../net/httpApi";

/** The address names something that is not here, so asking again would not help. */
const BAD_LINK: Refusal["code"][] = ["no_table", "not_available", "not_found", "malformed"];

export interface FailureWording {
  text: string;
  /** The server's own words, where `text` is not those. */
  detail?: string;
  /** The label of the button that tries again, if that could help. */
  retry?: string;
}

/** Someone who drives alone has seen no room or code, so the server's words for those would puzzle. */
export function failureWording(failure: unknown): FailureWording {
  const [code, said] = [failure instanceof Refusal && failure.code, errorMessage(failure)];
  if (code && BAD_LINK.includes(code))
    return { text: t`This server has nothing to drive at that link.`, detail: said };
  if (code === "no_room")
    return { text: t`This drive closed while you were not connected.`, retry: t`Drive again` };
  if (code === "replaced")
    return {
      text: t`You are driving this in another tab.`,
      retry: t({ message: "Drive here", comment: "Button: go on in this tab of the browser" }),
    };
  return { text: said, retry: t`Try again` };
}
