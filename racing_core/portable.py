from racing_core.hints import mypyc_attr


@mypyc_attr(serializable=True)
class Portable:
    """Base of all that a venue holds, so that it can be pickled even when compiled."""
