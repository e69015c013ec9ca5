"""Makes a command's flags from a model's fields, so that the two cannot drift apart."""

from collections.abc import Callable, Container
from inspect import Parameter, signature
from typing import Annotated, Any, TypeVar

import typer
from pydantic import BaseModel
from pydantic.fields import FieldInfo

Command = TypeVar("Command", bound=Callable[..., None])


def flags_from(
    model: type[BaseModel],
    without: Container[str] = (),
    describe: Callable[[str, FieldInfo], str | None] = lambda _name, field: field.description,
) -> Callable[[Command], Command]:
    """Gives a command that takes `**flags` one for each field that it does not declare itself.

    A flag that is not typed arrives as None.
    """

    def flag(name: str, field: FieldInfo) -> Parameter:
        # Typer's own default is None, so it cannot show the field's.
        default = "" if field.default in (None, "") else f"  [default: {field.default}]"
        option = typer.Option(help=f"{describe(name, field) or ''}{default}", show_default=False)
        kind: Any = field.annotation
        annotation = Annotated[kind | None, option]
        return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)

    def add_flags(command: Command) -> Command:
        declared = signature(command)
        parameters = [p for p in declared.parameters.values() if p.kind is not p.VAR_KEYWORD]
        parameters += [
            flag(name, field)
            for name, field in model.model_fields.items()
            if name not in declared.parameters and name not in without
        ]
        command.__signature__ = declared.replace(parameters=parameters)  # type: ignore[attr-defined]
        command.__annotations__ = {each.name: each.annotation for each in parameters}
        return command

    return add_flags
