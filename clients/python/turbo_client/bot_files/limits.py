"""What a bot's file is allowed in a race."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """What a bot may take. Time is what it computes or sleeps, so a busy machine costs it none."""

    think_seconds: float = 2.0
    """For one decision."""
    memory_gib: int = 8
    load_seconds: float = 60.0
    real_time: bool = False
    """Whether its thinking in all may be no more than `think_seconds` behind the race's clock."""
    printed_bytes: int = 1_000_000
    may_shadow_modules: bool = True
    """Whether a file beside it comes before an installed module of that name, as for a script."""

    @property
    def memory_bytes(self) -> int:
        return self.memory_gib << 30

    @property
    def too_much_memory(self) -> str:
        """The cause of that forfeit."""
        return f"it took more than {self.memory_gib} GiB of memory; see --memory-gib"
