"""One scenario's check: against its pin, and against another machine's dump if there is one."""

from dataclasses import dataclass

from racing_core.pins.comparison import Divergence, first_divergence
from racing_core.pins.dump import DumpError, DumpReader, DumpWriter
from racing_core.pins.scenarios import Scenario, pinned, play
from racing_core.pins.trace import Trace


@dataclass
class Check:
    """What was found."""

    name: str
    digest: str | None = None
    checkpoint: int | None = None
    """The tick of the first checkpoint that is not as pinned."""
    compared: bool = False
    """Whether there was a dump with this scenario in it."""
    divergence: Divergence | None = None
    error: str | None = None
    """Why the check could not be finished."""

    @property
    def differs(self) -> bool:
        return self.checkpoint is not None or self.divergence is not None


def check_scenario(
    scenario: Scenario, dump: DumpWriter | None = None, against: DumpReader | None = None
) -> Check:
    """Raises DumpError if `against` is damaged."""
    check, trace = Check(scenario.name), Trace()
    theirs = against.trace(check.name) if against and check.name in against.scenarios else None
    try:
        outcome = play(scenario, trace.record) if dump or theirs else play(scenario)
    except Exception as error:  # a broken build is what this is for, and its trace may say why
        check.error = f"the race stopped with {type(error).__name__}: {error}"
    else:
        check.digest = outcome.digest
        check.checkpoint = outcome.first_difference(pinned().get(check.name, {}))
    if dump and trace.frames:
        dump.add(check.name, trace)
    if against and theirs and trace.frames:
        try:
            check.divergence = first_divergence(trace, theirs)
        except ValueError as error:
            raise DumpError(f"{against.file}, in {check.name}: {error}") from None
        check.compared = True
        if not (check.divergence or check.error) and len(trace.frames) != len(theirs.frames):
            ours, last = len(trace.frames) - 1, len(theirs.frames) - 1
            check.error = f"the race ends at tick {ours} here, and at tick {last} in the dump"
    return check
