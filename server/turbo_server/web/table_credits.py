"""Puts a saved table into the words that a visitor may see."""

from turbo_protocol.saved_tables import Credit, SavedTable
from turbo_server.community.operator_rules import OperatorRules
from turbo_server.store.saved_tables.finding import StoredTable


def shown_table(table: StoredTable, rules: OperatorRules, viewer: str) -> SavedTable:
    """`viewer` is a player id. No player id is ever shown."""
    credit = Credit(
        title=_shown(rules, table.credited, table.original_title),
        author=_shown(rules, table.credited, table.credited_name),
    )
    return SavedTable(
        **table.newest.model_dump(),
        id=table.id,
        author=shown_author(table, rules),
        mine=table.author == viewer,
        listed=table.listed_at is not None,
        barred=table.barred,
        deleted=table.deleted,
        credit=credit if table.copied_from else None,
    )


def shown_author(table: StoredTable, rules: OperatorRules) -> str | None:
    return _shown(rules, table.author, table.author_name)


def may_be_offered(table: StoredTable, rules: OperatorRules) -> bool:
    """A listed table is hidden while its author is banned, or its title has a blocked word."""
    return _shown(rules, table.author, table.newest.title) is not None


def _shown(rules: OperatorRules, player: str | None, text: str | None) -> str | None:
    is_banned = player is not None and rules.is_player_banned(player)
    return text if text and not is_banned and rules.is_allowed_name(text) else None
