import { t } from "@lingui/core/macro";
import type { CarRecord } from "../../net/protocol";
import { personName } from "../../serverText/names";
import { clockTime, ordinal } from "../format";

/** The last three columns of a list of records: the holder, their time, and this person's place. */
export function RecordLine({ record, own }: Pick<CarRecord, "record" | "own">) {
  return (
    <>
      {record ? (
        <>
          <bdi class={record.mine ? "holder mine" : "holder"}>{personName(record.name)}</bdi>
          <b class="record-time">{clockTime(record.time)}</b>
        </>
      ) : (
        <span class="no-record">{t`No record yet`}</span>
      )}
      {own && (
        <span class={own.public ? "own-place" : "own-place private"}>
          {own.public
            ? t({
                message: `You: ${{ place: ordinal(own.rank) }}`,
                comment: "A small badge with this person's place, such as 3rd",
              })
            : t({
                message: `Private: ${{ place: ordinal(own.rank) }}`,
                comment: "A small badge with the place that a private lap would have",
              })}
        </span>
      )}
    </>
  );
}
