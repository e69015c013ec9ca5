"""The server, with only short straights: under the names that the lesson and two cups race on.

`--tables` cannot do this, since it refuses a shipped table's name.
"""

from racing_core.tables import load_setup
from tests.browser.simulated_host import STRAIGHT
from turbo_server.cli import main
from turbo_server.rooms.racing.bot_cups import CUPS
from turbo_server.tables.catalogue import TableCatalogue

if __name__ == "__main__":
    straights = dict.fromkeys(
        CUPS[0].races + CUPS[1].races, load_setup(STRAIGHT | {"title": "Dash"})
    )
    TableCatalogue.shipped = lambda own=None: TableCatalogue(straights)
    main()
