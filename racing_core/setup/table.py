"""A table is the surface and what lies on it."""

from dataclasses import dataclass
from typing import Annotated

from racing_core.setup.course import Course
from racing_core.setup.limits import Checked, Label, Limit


@dataclass(frozen=True, kw_only=True)
class Table(Checked):
    name: Label = ""
    title: Label = ""
    blurb: Annotated[str, Limit(max_length=200)] = ""
    theme: Label = "playmat"
    """How the surface and the road's markings are drawn."""
    course: Course | None = None
