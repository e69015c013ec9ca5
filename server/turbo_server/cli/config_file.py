"""Reads the TOML file that `serve --config` names."""

import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError

from racing_core import SetupError
from racing_core.tables.text_files import as_text, read_bytes
from turbo_protocol.wire import refusal_for, remedy_for
from turbo_server.cli.output import Failure
from turbo_server.settings import Settings, is_secret

ConfigFile = Annotated[
    Path | None,
    typer.Option(envvar="TABLETOP_CONFIG", help="A TOML file with settings and standing rooms."),
]


def read_config(path: Path, settings: Settings) -> Settings:
    """The file's values, under those that were given to `settings`. Its paths start beside it."""
    try:
        table = tomllib.loads(as_text(read_bytes(path)))
    except (SetupError, tomllib.TOMLDecodeError, RecursionError) as error:
        raise Failure(f"{path}: {error}") from None
    values = {key.replace("-", "_").lower(): value for key, value in table.items()}
    for key in values.keys() - Settings.model_fields.keys():
        nearest = get_close_matches(key, Settings.model_fields, 1)
        hint = f"; did you mean {nearest[0]}?" if nearest else "; see `serve --help`"
        raise Failure(f"{path}: {key} is not a setting{hint}")
    for key in ("data_dir", "tables"):
        if isinstance(values.get(key), str):
            values[key] = path.parent / Path(values[key]).expanduser()
    try:
        return Settings(
            **values | {key: getattr(settings, key) for key in settings.model_fields_set}
        )
    except ValidationError as error:
        finding = error.errors()[0]
        if is_secret(name := str(finding["loc"][0])):
            raise Failure(f"{path}: {name} is not valid: {remedy_for(finding)}") from None
        raise Failure(f"{path}: {refusal_for([finding]).message}") from None
