"""From the line that a file holds to the one lap that it stands for."""

from racing_core.tables.importing.outline import Outline, is_loop
from racing_core.tables.importing.tracing.crossings import without_drift_crossings
from racing_core.tables.importing.tracing.repeats import notes_on_doubling, one_lap
from racing_core.tables.importing.tracing.stray_fixes import without_stops, without_stray_fixes
from racing_core.tables.importing.tracing.stretches import in_order, is_tangled, refuse_disorder

__all__ = ["notes_on_doubling", "refuse_disorder", "traced_lap"]


def traced_lap(outline: Outline) -> Outline:
    """Each step leaves a line as it is unless it has that step's fault."""
    line = in_order(without_stops(steady := without_stray_fixes(outline)))
    if steady is not outline and not line.closed:
        # A stretch of a few points that is out of order looks like a run of stray fixes.
        whole = without_stops(outline)
        if (ordered := in_order(whole)) is not whole and is_loop(ordered.points):
            line = without_stray_fixes(ordered)
    return line if is_tangled(line) else without_drift_crossings(one_lap(line))
