"""Keytile: an open RISC-V security subsystem, run cycle by cycle.

The names of `keytile.api` are here too. They load at their first use, so commands start quickly.
"""

import importlib
from importlib.util import find_spec
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from keytile.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        # `from keytile import codes` asks here first, and must not wait for the API.
        if name == "__all__" or not (name.startswith("_") or find_spec(f"{__name__}.{name}")):
            api = importlib.import_module("keytile.api")
            if name in ("__all__", *api.__all__):
                return getattr(api, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*globals(), *__getattr__("__all__")]
