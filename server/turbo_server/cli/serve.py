"""`serve`: its flags are made from the settings, so the two cannot drift apart."""

import ipaddress
import logging
import time
from contextlib import suppress
from inspect import Parameter, Signature
from typing import Annotated, Any

import typer
from pydantic import ValidationError
from pydantic.fields import FieldInfo

from racing_core import COMPILED
from turbo_server.cli.output import AsJson, Failure, print_json
from turbo_server.live.node import Node
from turbo_server.live.scheduler import Scheduler
from turbo_server.rooms.library import Library
from turbo_server.settings import Settings


def serve(*, as_json: bool = False, **flags: Any) -> None:
    """Host rooms, and serve the game to browsers."""
    # Imported here so that the other commands start without loading the web stack.
    from turbo_server.web.app import CLIENT
    from turbo_server.web.server import create_server, listen

    settings = _settings(flags)
    logging.basicConfig(level=settings.log_level.upper(), format="%(asctime)s %(message)s")
    if not CLIENT.is_dir():
        raise Failure("the browser client has not been built; run `make build` in the checkout")
    node = Node(settings, Library.shipped(), time.perf_counter)
    server = create_server(node, Scheduler(node))
    try:
        listener = listen(settings.host, settings.port)
    except OSError as error:
        where = f"{settings.host}:{settings.port}"
        raise Failure(f"cannot listen on {where} ({error}); try another --port or --host") from None
    host, port = listener.getsockname()[:2]
    _greet(host, port, as_json)
    with suppress(KeyboardInterrupt):
        server.run([listener])


def _settings(flags: dict[str, Any]) -> Settings:
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        finding = error.errors()[0]
        name = str(finding["loc"][0])
        source = f"--{name.replace('_', '-')} (or TABLETOP_{name.upper()})"
        raise Failure(f"{source} is {finding['input']!r}: {finding['msg'].lower()}") from None


def _greet(host: str, port: int, as_json: bool) -> None:
    address = ipaddress.ip_address(host)
    shown = "127.0.0.1" if address.is_unspecified else f"[{host}]" if ":" in host else host
    url = f"http://{shown}:{port}/"
    if as_json:
        print_json({"url": url, "compiled": COMPILED})
        return
    lines = [f"Tabletop Turbo is at {url}"]
    if address.is_loopback:
        lines.append("Only this machine can reach it. To let friends in, add --host 0.0.0.0")
    else:
        lines.append(f"Friends on your network open http://<this machine's address>:{port}/")
    if COMPILED:
        lines.append("The race core is compiled.")
    else:
        lines.append(
            "The race core is running interpreted: the same races, but far fewer rooms. "
            "Install again with a C compiler at hand to speed it up."
        )
    print("\n".join(lines), flush=True)


def _flag(name: str, field: FieldInfo) -> Parameter:
    option = typer.Option(
        help=f"{field.description} (TABLETOP_{name.upper()})", show_default=str(field.default)
    )
    kind: Any = field.annotation
    annotation = Annotated[kind | None, option]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


_PARAMETERS = [
    *(_flag(name, field) for name, field in Settings.model_fields.items()),
    Parameter("as_json", Parameter.KEYWORD_ONLY, default=False, annotation=AsJson),
]
serve.__signature__ = Signature(_PARAMETERS)  # type: ignore[attr-defined]
serve.__annotations__ = {parameter.name: parameter.annotation for parameter in _PARAMETERS}
