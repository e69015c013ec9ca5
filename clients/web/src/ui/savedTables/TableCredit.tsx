import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { Credit, SavedTable } from "../../net/protocol";

/** Who made a table, and what they copied it from. */
export function TableCredit({ table: { author, credit } }: { table: SavedTable }) {
  return (
    <>
      {author && (
        <p class="secondary-text">
          <MadeBy author={author} />
        </p>
      )}
      {credit && <CopiedFrom {...credit} />}
    </>
  );
}

export function MadeBy({ author }: { author: string }) {
  return (
    <Trans comment="Who made a table">
      By <bdi>{author}</bdi>
    </Trans>
  );
}

export function CopiedFrom({ title, author }: Credit) {
  if (title && author)
    return (
      <p class="secondary-text">
        <Trans>
          Copied from “<bdi>{title}</bdi>” by <bdi>{author}</bdi>
        </Trans>
      </p>
    );
  if (title)
    return (
      <p class="secondary-text">
        <Trans>
          Copied from “<bdi>{title}</bdi>”
        </Trans>
      </p>
    );
  if (author)
    return (
      <p class="secondary-text">
        <Trans>
          Copied from a table by <bdi>{author}</bdi>
        </Trans>
      </p>
    );
  return <p class="secondary-text">{t`Copied from another table`}</p>;
}
