import { t } from "@lingui/core/macro";
import { fetchOwnHistory } from "../../net/httpApi";
import { deviceId } from "../../net/identity";
import { hasRaced } from "../../settings";
import { Link } from "../Link";
import { useRequest } from "../useQueries";
import { Icon } from "../widgets/Icon";
import { lessonState } from "./lessonState";
import "./offer.css";

/**
 * Whether this is a newcomer. Until the server has said whether they have raced, the browser's own
 * memory stands in, so that the page seldom shifts under a finger.
 */
export function useIsLessonOffered(): boolean {
  const history = useRequest(["history", deviceId.value], fetchOwnHistory).value;
  const isNew = history ? !history.races.length && !history.bests.length : !hasRaced.value;
  return lessonState.value === "new" && isNew;
}

/** On the home page, for a newcomer only. */
export function LessonOffer() {
  if (!useIsLessonOffered()) return null;
  const dismiss = () => {
    lessonState.value = "dismissed";
  };
  return (
    <div class="lesson-offer">
      <Link class="button primary" to={{ lesson: "" }}>
        <b>{t`Learn to drive`}</b> <span>{t`New here? It takes a minute.`}</span>
      </Link>
      <button type="button" class="icon" aria-label={t`No lesson, thanks`} onClick={dismiss}>
        <Icon path="M6 6l12 12M18 6L6 18" />
      </button>
    </div>
  );
}

/** The quiet way to take the lesson, for everyone else. */
export function LessonLink({ class: className }: { class?: string }) {
  if (useIsLessonOffered()) return null;
  return <Link class={className} to={{ lesson: "" }}>{t`Driving lesson`}</Link>;
}
