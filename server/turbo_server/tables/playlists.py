"""Lists of tables to race in turn. An entry is `TABLE`, or `TABLE/ROUTE`."""

from racing_core.setup import MAIN_ROUTE
from turbo_protocol import Refusal
from turbo_protocol.generated_tables import day_of, surprise_of
from turbo_protocol.modes import MODES, ModeName
from turbo_protocol.refusal_wording import say, untranslated
from turbo_server.tables.catalogue import PreparedTable, TableCatalogue
from turbo_server.tables.lesson_table import LESSON_TABLE


def table_and_route(entry: str) -> tuple[str, str]:
    table, _, route = entry.partition("/")
    return table, route or MAIN_ROUTE


def usable_playlist(catalogue: TableCatalogue, entries: list[str], mode: ModeName) -> list[str]:
    """The entries, checked. With none, every listed table that the mode can be raced on.

    A generated table is a loop, so it suits any mode. The rest is checked when it is fetched.
    """
    if not MODES[mode].ends:
        raise Refusal("not_available", untranslated(f"a race in the mode {mode} would never end"))
    for entry in entries:
        table, route = table_and_route(entry)
        if catalogue.is_generated(table) and (day_of(table) or surprise_of(table) is not None):
            continue
        if table not in catalogue.listed:
            known = ", ".join(catalogue.listed)
            raise Refusal(
                "no_table", untranslated(f"there is no table {table!r}; these are: {known}")
            )
        try:
            require_raceable(catalogue.listed[table], route, mode)
        except Refusal as refusal:
            raise Refusal(refusal.code, untranslated(f"{entry}: {refusal.message}")) from None
    return entries or [name for name, table in catalogue.listed.items() if suits(table, mode)]


def require_room_for(
    cars: int, catalogue: TableCatalogue, entries: list[str], mode: ModeName
) -> None:
    """For a tournament, whose drivers cannot take turns in a heat."""
    if cars > (most := MODES[mode].most_cars):
        raise Refusal("not_available", say(f"{mode}_too_small", count=most, cars=cars))
    for entry in entries:
        table, route = table_and_route(entry)
        if cars > (most := catalogue.table(table).cars_that_fit(route)):
            cause = say("table_too_small", table=entry, count=most, cars=cars)
            raise Refusal("not_available", cause)


def suits(table: PreparedTable, mode: ModeName, route: str = MAIN_ROUTE) -> bool:
    return not (table.on(route).route.open and MODES[mode].needs_loop)


def require_raceable(table: PreparedTable, route: str, mode: ModeName) -> None:
    if table.setup.table.name == LESSON_TABLE:
        raise Refusal("no_table", untranslated("that table is only for the lesson"))
    if not suits(table, mode, route):
        raise Refusal("not_available", say(f"{mode}_needs_loop"))
