"""The device that a command works on: a fresh SoC, a chip, or one on a serial port."""

import argparse
from contextlib import AbstractContextManager

from keytile.device.device import Device


def open_device(arguments: argparse.Namespace) -> AbstractContextManager[Device]:
    """For a command that was added with `device=True`."""
    if arguments.chip is None or arguments.port is not None:
        return Device(arguments.config, port=arguments.port)
    from keytile.chip.folder import Chip  # Slow to import.

    return Chip(arguments.chip, arguments.config).device()
