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
    <>
      By <bdi>{author}</bdi>
    </>
  );
}

export function CopiedFrom({ title, author }: Credit) {
  if (title && author)
    return (
      <p class="secondary-text">
        Copied from “<bdi>{title}</bdi>” by <bdi>{author}</bdi>
      </p>
    );
  if (title)
    return (
      <p class="secondary-text">
        Copied from “<bdi>{title}</bdi>”
      </p>
    );
  if (author)
    return (
      <p class="secondary-text">
        Copied from a table by <bdi>{author}</bdi>
      </p>
    );
  return <p class="secondary-text">Copied from another table</p>;
}
