"""Runs a synthesized netlist, with a host on its UART."""

import ctypes
import functools
import json
import tempfile
from collections.abc import Mapping
from pathlib import Path

from keytile.board.circuit import Circuit
from keytile.board.contents import Bank
from keytile.build import cache, toolchain
from keytile.build.tree import SIM
from keytile.device.serial_link import BAUD, END
from keytile.errors import DeviceError

_SOURCES = [SIM / "board/board.cpp", SIM / "board/fabric.h", SIM / "gates/words.h"]
_SLICE = 10_000
_PATIENCE = 10_000_000
"""Cycles, for the next byte of an answer."""


class Simulation:
    """A netlist with the ports of `kt_ulx3s`, as a line for `SerialLink`."""

    def __init__(self, netlist: Path, images: Mapping[Bank, bytes], mhz: float) -> None:
        modules = json.loads(netlist.read_text())["modules"].values()
        (top,) = (module for module in modules if "top" in module["attributes"])
        self._pins: dict[str, list[int]] = {name: p["bits"] for name, p in top["ports"].items()}
        words = Circuit(top, images).encode()
        words.extend(self._pins["uart_rx_i"] + self._pins["uart_tx_o"])
        with tempfile.NamedTemporaryFile() as file:
            words.tofile(file)
            file.flush()
            cycles_per_bit = ctypes.c_double(1e6 * mhz / BAUD)
            self._board = ctypes.c_void_p(_library().board_open(file.name.encode(), cycles_per_bit))
        self._received = bytearray()

    def run(self, cycles: int = _SLICE) -> bool:
        """Stops early when a byte arrives, and says whether one did."""
        byte: int = _library().board_receive(self._board, cycles)
        if byte >= 0:
            self._received.append(byte)
        return byte >= 0

    def get(self, port: str) -> int:
        """The value on an output."""
        levels = (_library().board_get(self._board, net) for net in self._pins[port])
        return sum(level << i for i, level in enumerate(levels))

    def set(self, port: str, level: bool) -> None:
        """Drives an input of one bit."""
        _library().board_set(self._board, *self._pins[port], level)

    def write(self, data: bytes) -> None:
        """Sends a frame and runs until one has come back, so the link never times out."""
        for byte in data:
            _library().board_send(self._board, byte)
        while not (self._received.endswith(END) and self._received.strip(END)):
            if not any(self.run() for _ in range(_PATIENCE // _SLICE)):
                raise DeviceError("the netlist does not answer")

    def read_until(self, expected: bytes) -> bytes:
        before, found, self._received = self._received.partition(expected)
        return bytes(before + found)

    def close(self) -> None:
        _library().board_close(self._board)
        self._board = ctypes.c_void_p()


@functools.cache
def _library() -> ctypes.CDLL:
    def build(folder: Path) -> None:
        options = ["-std=c++17", "-O2", "-shared", "-fPIC", "-static-libstdc++", "-oboard.so"]
        toolchain.run(["g++", *options, _SOURCES[0]], folder=folder, log="g++.log")

    folder = cache.cached("board", [*_SOURCES, Path(__file__), toolchain.identity("g++")], build)
    library = ctypes.CDLL(str(folder / "board.so"))
    library.board_open.restype = ctypes.c_void_p
    return library
