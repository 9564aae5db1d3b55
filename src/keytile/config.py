"""The two tested configurations of the hardware."""

from enum import StrEnum

MOST_DOMAINS = 5
"""In a subsystem of either configuration."""


class Config(StrEnum):
    """A set of parameter values for the same modules."""

    FAST = "fast"
    COMPACT = "compact"

    @property
    def parameters(self) -> dict[str, int]:
        """What to set on a top module that comes in both sizes."""
        return {"Fast": int(self is Config.FAST)}
