"""The lesson: a short drive that teaches the controls, and then a race."""

from typing import Literal

from turbo_protocol.options import Model

LessonStep = Literal["go", "steer", "brake", "slide", "jump", "item"]
StepState = Literal["waiting", "current", "done", "skipped"]
LessonHint = Literal[
    "standing", "stuck", "off_road", "wrong_way", "missed", "fell", "missed_box", "moved_on"
]


class StepProgress(Model):
    """How one step of the lesson stands."""

    step: LessonStep
    state: StepState


class LessonStatus(Model):
    """How the lesson stands. It follows `race`, and comes again whenever it changes."""

    type: Literal["lesson"] = "lesson"
    steps: list[StepProgress]
    """In order. Once none is `current`, the race is on or about to start."""
    hint: LessonHint | None
    """What has just gone wrong. For all but `standing`, the car has been put back on the road."""
    holds_item: bool
    racing: bool
    """Whether the drive has given way to the race."""
