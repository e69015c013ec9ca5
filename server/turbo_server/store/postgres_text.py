"""What the store does about a PostgreSQL database whose encoding is not UTF8."""

import logging
from typing import Any

from sqlalchemy import Connection, Engine, event

from turbo_server.store.error import StoreError

_REMEDY = "make one with: createdb --encoding UTF8 --template template0 NAME"

log = logging.getLogger(__name__)


def guard_encoding(engine: Engine) -> None:
    event.listen(engine, "connect", _refuse_no_encoding, insert=True)
    event.listen(engine, "before_cursor_execute", _replace_unstorable, retval=True)


def check_encoding(connection: Connection, is_new_store: bool) -> None:
    """A store that is already in such a database goes on, as it may hold people's records."""
    if (encoding := connection.exec_driver_sql("SHOW server_encoding").scalar()) == "UTF8":
        return
    if is_new_store:
        raise StoreError(f"the database's encoding is {encoding}, and must be UTF8; {_REMEDY}")
    log.warning("the database's encoding is %s, so other letters are stored as '?'", encoding)


def _refuse_no_encoding(connection: Any, _: object) -> None:
    """The driver gives bytes for text there, so not even SQLAlchemy's first query would work."""
    if connection.info.parameter_status("server_encoding") == "SQL_ASCII":
        connection.close()
        raise StoreError(f"the database's encoding is SQL_ASCII, and must be UTF8; {_REMEDY}")


def _replace_unstorable(
    _: Connection, cursor: Any, statement: str, parameters: Any, *__: object
) -> tuple[str, Any]:
    encoding: str = cursor.connection.info.encoding

    def storable(value: Any) -> Any:
        if isinstance(value, str):
            return value.encode(encoding, "replace").decode(encoding)
        if isinstance(value, dict):
            return {key: storable(each) for key, each in value.items()}
        return [storable(each) for each in value] if isinstance(value, list | tuple) else value

    return statement, parameters if encoding == "utf-8" else storable(parameters)
