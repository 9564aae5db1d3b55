"""The SoC under Verilator. The loop over cycles is in `sim/soc/harness.cpp`."""

import ctypes
import functools
import os
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import (
    POINTER,
    c_bool,
    c_char_p,
    c_size_t,
    c_uint8,
    c_uint16,
    c_uint32,
    c_uint64,
    c_void_p,
)
from pathlib import Path
from typing import Any

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile

from keytile.build.simulator import soc_library
from keytile.config import Config
from keytile.errors import DeviceError, InputError

CODE_BASE, DATA_BASE, HOST_BASE = 0x1000_0000, 0x2000_0000, 0x8000_0000
FLASH_BASE = 0x6000_0000

SLICE = 20_000
"""Cycles in one call of the harness. Between calls, Ctrl-C works and output appears."""

_RAMS = {CODE_BASE: "soc.code.ram", DATA_BASE: "soc.bank.ram", HOST_BASE: "host.ram"}

COST_CALLBACK = ctypes.CFUNCTYPE(None, c_uint32, c_uint64, c_uint64)


class State(ctypes.Structure):
    """Where a run stopped."""

    cycles: int
    host_irq: int
    """A bit for each domain."""
    exited: bool
    trapped: bool
    starved: bool
    """The program asks for input, and the UART has none to send."""
    debug: bool
    status: int
    halt: int
    halt_cause: int

    _fields_ = (
        ("cycles", c_uint64),
        ("host_irq", c_uint8),
        ("exited", c_bool),
        ("trapped", c_bool),
        ("starved", c_bool),
        ("debug", c_bool),
        ("status", c_uint8),
        ("halt", c_uint8),
        ("halt_cause", c_uint8),
    )


@functools.cache
def _harness(config: Config, trace: bool, domains: int) -> ctypes.CDLL:
    library = ctypes.CDLL(str(soc_library(config, trace, domains)))
    for name, result, *arguments in (
        ("open", c_void_p, c_char_p, c_char_p),
        ("close", None, c_void_p),
        ("ram", c_void_p, c_void_p, c_char_p, POINTER(c_size_t)),
        ("run", None, c_void_p, c_uint64, c_uint8, POINTER(State)),
        ("apb", c_bool, c_void_p, c_bool, c_uint16, c_char_p, c_size_t),
        ("text", c_size_t, c_void_p, c_bool, c_char_p, c_size_t),
        ("input", None, c_void_p, c_char_p, c_size_t),
        ("spi", None, c_void_p, c_char_p, c_size_t),
        ("panic", None, c_void_p, c_uint8),
        ("flash", c_void_p, c_void_p, POINTER(c_size_t)),
        ("record", None, c_void_p, c_bool, c_bool),
        ("events", c_void_p, c_void_p, POINTER(c_size_t)),
        ("costs", None, c_void_p, COST_CALLBACK),
        ("halt_when", None, c_void_p, c_uint8, POINTER(c_uint32), c_size_t),
        ("register", c_uint32, c_void_p, c_uint32),
        ("restart", None, c_void_p, c_uint32, c_uint8, c_uint32),
    ):
        function = getattr(library, f"board_{name}")
        function.restype, function.argtypes = result, arguments
    return library


@contextmanager
def open_program(program: Path) -> Iterator[ELFFile]:
    """An ELF file that the SoC can run."""
    try:
        with program.open("rb") as file:
            elf = ELFFile(file)
            if (elf["e_machine"], elf.elfclass) != ("EM_RISCV", 32):
                raise InputError(f"{program} is not a program for RV32")
            if elf["e_entry"] != CODE_BASE:
                raise InputError(f"{program} must start at {CODE_BASE:#x}, where the core does")
            yield elf
    except ELFError as error:
        raise InputError(f"{program} is not an ELF file ({error})") from error


def segments(program: Path) -> list[tuple[int, bytes]]:
    """What an ELF file puts in memory, and where."""
    with open_program(program) as elf:
        loaded = [segment for segment in elf.iter_segments("PT_LOAD") if segment["p_filesz"]]
        return [(segment["p_paddr"], segment.data()) for segment in loaded]


def _view(address: int, size: int) -> memoryview:
    return memoryview((ctypes.c_char * size).from_address(address)).cast("B")


class Simulator:
    """One SoC, or a subsystem of some `domains`, with host memory, in reset until it first runs.

    The noise of its ring oscillators is the operating system's. With a `seed` it is the same in
    every run, and so is every key that the SoC makes.
    """

    def __init__(
        self, config: Config, trace: Path | None = None, seed: int | None = None, domains: int = 0
    ) -> None:
        if seed is not None and not 0 <= seed < 1 << 64:
            raise InputError("a seed must fit in 64 bits")
        plusarg = b"" if seed is None else b"+noise_seed=%x" % seed
        self._harness = _harness(config, trace is not None, domains)
        self._handle = self._harness.board_open(trace and os.fsencode(trace), plusarg)
        self._release = weakref.finalize(self, self._harness.board_close, self._handle)

    def close(self) -> None:
        """Frees the model and completes its trace."""
        self._release()

    def call(self, name: str, *arguments: object) -> Any:
        """Calls the harness's function `board_<name>` on this board."""
        if not self._release.alive:
            raise InputError("the device is closed")
        return getattr(self._harness, f"board_{name}")(self._handle, *arguments)

    def ram(self, path: str) -> memoryview:
        """The bytes of a RAM, by its path in the RTL. They are valid until `close`."""
        size = c_size_t()
        address = self.call("ram", path.encode(), size)
        if not address:
            raise InputError(f"the design has no RAM at {path}")
        return _view(address, size.value)

    def flash(self) -> memoryview:
        """The flash's bytes, as a power cut now would leave them. Writes bypass the cache."""
        size = c_size_t()
        return _view(self.call("flash", size), size.value)

    def memory(self, address: int, size: int | None = None) -> memoryview:
        """The bytes at an address of the core's, to the end of their memory unless `size` says."""
        base = address & 0xF000_0000
        whole = self.ram(_RAMS[base]) if base in _RAMS else self.flash()
        view = whole[address - base :][:size]
        if base not in (*_RAMS, FLASH_BASE) or len(view) < (size or 0):
            raise InputError(f"the SoC has no memory for {size} bytes at {address:#010x}")
        return view

    def load(self, program: Path) -> None:
        """Puts an ELF file's segments in memory."""
        for address, data in segments(program):
            self.memory(address, len(data))[:] = data

    def run(self, cycles: int = SLICE, irqs: int = 0xFF) -> State:
        """Runs until the program exits or wants input, or a mailbox of `irqs` calls."""
        state = State()
        self.call("run", cycles, irqs, state)
        return state

    def apb_write(self, address: int, data: bytes) -> None:
        """Writes words on the host's side of the mailbox."""
        self._apb(True, address, ctypes.create_string_buffer(data, len(data)))

    def apb_read(self, address: int, size: int) -> bytes:
        """Reads words on the host's side of the mailbox."""
        return self._apb(False, address, ctypes.create_string_buffer(size))

    def _apb(self, write: bool, address: int, words: "ctypes.Array[ctypes.c_char]") -> bytes:
        if not self.call("apb", write, address, words, len(words) // 4):
            raise DeviceError(f"the mailbox refused an access at {address:#x}")
        return words.raw

    def send(self, data: bytes) -> None:
        """Queues input, which the UART gets as the program asks. No bytes at all end the input."""
        self.call("input", data, len(data))

    def spi(self, data: bytes) -> bytes:
        """Exchanges bytes with the SPI target."""
        buffer = ctypes.create_string_buffer(data, len(data))
        self.call("spi", buffer, len(data))
        return buffer.raw

    def panic(self, domains: int) -> None:
        """Sets the panic pins, a bit for each domain."""
        self.call("panic", domains)

    def text(self, trapped: bool = False) -> bytes:
        """Takes what the UART has sent: the program's output, or its report of a trap."""
        buffer, text = ctypes.create_string_buffer(4096), b""
        while size := self.call("text", trapped, buffer, len(buffer)):
            text += buffer.raw[:size]
        return text
