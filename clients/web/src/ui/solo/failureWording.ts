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
    return { text: "This server has nothing to drive at that link.", detail: said };
  if (code === "no_room")
    return { text: "This drive closed while you were not connected.", retry: "Drive again" };
  if (code === "replaced")
    return { text: "You are driving this in another tab.", retry: "Drive here" };
  return { text: said, retry: "Try again" };
}
