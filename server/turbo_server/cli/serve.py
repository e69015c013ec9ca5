"""`serve`: its flags are made from the settings, so the two cannot drift apart."""

import ipaddress
import logging
import socket
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from inspect import Parameter, Signature
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import segno
import typer
from pydantic import ValidationError
from pydantic.fields import FieldInfo

from racing_core import COMPILED
from racing_core.compiled import interpreted_by_choice
from turbo_protocol.wire import remedy_for
from turbo_server.cli.config_file import ConfigFile, read_config
from turbo_server.cli.flags import flags_from
from turbo_server.cli.output import AsJson, Failure, print_json
from turbo_server.client_folder import CLIENT
from turbo_server.logs import start_logging
from turbo_server.process_tuning import raise_descriptor_limit, run_fast, run_node
from turbo_server.settings import Settings, is_secret
from turbo_server.store.error import StoreError
from turbo_server.web.lan_address import lan_url, own_url, url_for

if TYPE_CHECKING:
    from turbo_server.tables.catalogue import TableCatalogue


def serve(*, as_json: bool = False, config: Path | None = None, **flags: Any) -> None:
    """Host rooms, and serve the game to browsers."""
    # Imported here so that the other commands start without loading the server.
    from turbo_server.opening import lock_data_folder, open_catalogue
    from turbo_server.web.listener import listen

    settings = settings_from(flags, config)
    start_logging(settings.log_level, settings.log_format == "json")
    require_built_client()
    catalogue = open_catalogue(settings)
    settings = _fitted_to_workers(settings)
    _warn_of_too_few_descriptors(settings)
    try:
        listener = listen(settings.host, settings.port)
    except OSError as error:
        where = f"{settings.host}:{settings.port}"
        raise Failure(f"cannot listen on {where} ({error}); try another --port or --host") from None
    host, port = listener.getsockname()[:2]
    settings = settings.model_copy(update={"node_url": settings.node_url or own_url(host, port)})
    invite_url = settings.public_url or lan_url(host, port)
    greet = partial(_greet, host, port, invite_url, settings.workers, as_json)
    run = _run_workers if settings.workers > 1 else _run_alone
    with closing(lock_data_folder(settings)) as lock, suppress(KeyboardInterrupt):
        run(settings, catalogue, listener, greet, lock.begin_stopping)


def _run_alone(
    settings: Settings,
    catalogue: "TableCatalogue",
    listener: socket.socket,
    on_started: Callable[[], None],
    on_stopping: Callable[[], None],
) -> None:
    from turbo_server.assembly import build_node
    from turbo_server.web.server import create_server

    node = build_node(settings, catalogue, time.perf_counter)
    server = create_server(node, lan_url(*listener.getsockname()[:2]), on_stopping)
    on_started()
    run_node(server.serve([listener]), node.registry.count_races)


def _run_workers(
    settings: Settings,
    catalogue: "TableCatalogue",
    listener: socket.socket,
    on_started: Callable[[], None],
    on_stopping: Callable[[], None],
) -> None:
    from turbo_server.machine.main_process import MainProcess, StartError
    from turbo_server.opening import check_settings, open_database, open_directory

    check_settings(settings, catalogue)
    database = open_database(settings)  # so that it is migrated once, before any worker opens it
    database.close()
    directory = open_directory(settings)
    tables = {name: table.setup for name, table in catalogue.listed.items()}
    try:
        run_fast(MainProcess(settings, tables, directory, listener).run(on_started, on_stopping))
    except StartError as error:
        raise Failure(str(error)) from None
    with suppress(StoreError):  # workers that close it at once may each leave its -wal to another
        database.close()


def _fitted_to_workers(settings: Settings) -> Settings:
    if settings.workers > 1 and not hasattr(socket, "send_fds"):
        logging.warning("this system cannot pass sockets between processes, so one worker will run")
        return settings.model_copy(update={"workers": 1})
    if "max_rooms" in settings.model_fields_set:
        return settings
    return settings.model_copy(update={"max_rooms": settings.max_rooms * settings.workers})


def require_built_client() -> None:
    if not CLIENT.is_dir():
        raise Failure("the browser client has not been built; run `make build` in the checkout")


def settings_from(flags: dict[str, Any], config: Path | None = None) -> Settings:
    """A flag comes before a variable, and a variable before the file."""
    given = {name: value for name, value in flags.items() if value is not None}
    try:
        settings = Settings(**given)
    except ValidationError as error:
        finding = error.errors()[0]
        name = str(finding["loc"][0])
        source = f"--{name.replace('_', '-')} (or TABLETOP_{name.upper()})"
        shown = "not valid" if is_secret(name) else repr(finding["input"])
        remedy = remedy_for(finding).removeprefix("value error, ")
        raise Failure(f"{source} is {shown}: {remedy}") from None
    return read_config(config, settings) if config else settings


def _warn_of_too_few_descriptors(settings: Settings) -> None:
    from turbo_server.web.limits.open_connections import OWN_DESCRIPTORS

    rooms = ceil(settings.max_rooms / settings.workers)  # the limit is on each process
    limit, needed = raise_descriptor_limit(), rooms * 8 + OWN_DESCRIPTORS
    if limit is not None and limit < needed:
        logging.warning(
            "the limit of %d open files is too low: %d rooms of eight need %d file descriptors; "
            "raise it (ulimit -n), or lower --max-rooms",
            *(limit, rooms, needed),
        )


def _greet(host: str, port: int, invite_url: str | None, workers: int, as_json: bool) -> None:
    address = ipaddress.ip_address(host)
    url = url_for("127.0.0.1" if address.is_unspecified else host, port)
    if as_json:
        print_json({"url": url, "invite_url": invite_url, "compiled": COMPILED, "workers": workers})
        return
    lines = [f"Tabletop Turbo is at {url}"]
    if invite_url:
        lines.append(f"Friends can open {invite_url} or scan the code below.")
    elif address.is_loopback:
        lines.append("Only this machine can reach it. To let friends in, add --host 0.0.0.0")
    else:
        lines.append(
            "Its network address cannot be seen from here. Open the game by the machine's own "
            "address, or set --public-url, and invite links will work on other devices."
        )
    if workers > 1:
        lines.append(f"{workers} workers share the rooms.")
    if COMPILED:
        lines.append("The race core is compiled.")
    else:
        lines.append("The race core is running interpreted: the same races, but far fewer rooms.")
        if not interpreted_by_choice():
            lines.append("Install again with a C compiler at hand to speed it up.")
    print("\n".join(lines))
    if invite_url:
        segno.make(invite_url, micro=False).terminal(compact="utf" in sys.stdout.encoding, border=2)
    sys.stdout.flush()


def _help(name: str, field: FieldInfo) -> str:
    return f"{field.description} (TABLETOP_{name.upper()})"


_Workers = Annotated[
    str | None,
    typer.Option(
        metavar="N|auto", help=_help("workers", Settings.model_fields["workers"]), show_default="1"
    ),
]
_PARAMETERS = [
    Parameter("workers", Parameter.KEYWORD_ONLY, default=None, annotation=_Workers),
    Parameter("config", Parameter.KEYWORD_ONLY, default=None, annotation=ConfigFile),
    Parameter("as_json", Parameter.KEYWORD_ONLY, default=False, annotation=AsJson),
]
serve.__signature__ = Signature(_PARAMETERS)  # type: ignore[attr-defined]
flags_from(Settings, without=["rooms"], describe=_help)(serve)
