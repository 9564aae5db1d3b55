"""The benchmarks of AES."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from keytile import codes, reference
from keytile.bench import spi
from keytile.bench.rig import CLOCK_MHZ, KERNELS, PATHS, Rig, Row
from keytile.ciphers import CIPHERS
from keytile.config import Config
from keytile.device import csram
from keytile.device.memory import NOTHING
from keytile.errors import InputError

_IV_BYTES = {"ecb": 0, "cmac": 0, "ccm": 12, "gcm": 12}
_TAGGED = ("cmac", "ccm", "gcm")
_KIB = 1024

_TABLE_6 = {"ecb": 160, "cbc": 160, "cfb": 160, "ofb": 160, "ctr": 160, "xts": 32}
_TABLE_6 |= {"ccm": 24, "gcm": 51}
_TABLE_6_AAD = {"ccm": 32, "gcm": 90}

PCIE_MICROSECONDS = 2.0
"""Assumed, not simulated: two reads of a register over PCIe, status and result, at 1 µs each."""


@dataclass(frozen=True)
class _Message:
    """Times one call of `kt_aes_encrypt`, `kt_aes_decrypt` or their twin in software."""

    bits: int
    mode: str
    decrypt: bool = False
    aad_bytes: int = 0

    def row(self, name: str, size: int) -> Row:
        verbs = ("MAC", "Verify") if self.mode == "cmac" else ("Encrypt", "Decrypt")
        aad = f" with {self.aad_bytes} B of AAD" if self.aad_bytes else ""
        workload = f"{verbs[self.decrypt]}, AES-{self.bits}-{self.mode.upper()}{aad}"
        vias = [*KERNELS, *PATHS]
        vias += ["coupled"] * (self.mode == "ecb") + ["csram"] * (self.name == "aes128-ecb")
        return Row(name, workload, self, size=size, vias=tuple(vias))

    @property
    def name(self) -> str:
        return f"aes{self.bits}-{self.mode}{'-decrypt' if self.decrypt else ''}"

    def __call__(self, rig: Rig, row: Row) -> float:
        size, mode, device = row.size or 0, self.mode, rig.device(row)
        if (mode in ("ecb", "cbc") and size % 16) or (mode == "xts" and size < 16):
            raise InputError(f"{row.name} cannot take {size} bytes")
        secret = row.data(self.bits // (4 if mode == "xts" else 8), "key")
        iv, aad = row.data(_IV_BYTES.get(mode, 16), "iv"), row.data(self.aad_bytes, "aad")
        plaintext = row.data(size)
        sealed = reference.aes(mode, secret, plaintext, iv, aad)
        tag = sealed[-16:] if mode in _TAGGED else b""
        ciphertext = plaintext if mode == "cmac" else sealed[:size]
        given, wanted = (ciphertext, plaintext) if self.decrypt else (plaintext, ciphertext)

        if row.via == "csram":
            before = device.cycles
            row.check(csram.aes128_ecb(device, secret, given), wanted)
            return device.cycles - before

        with device.import_key(f"aes_{mode}", secret) as key, device.memory as memory:
            source = memory.put(given)
            output = NOTHING if mode == "cmac" else memory.output_for(source)
            place = memory.put(tag if self.decrypt else bytes(len(tag)))
            buffers = [memory.put(iv), memory.put(aad), source, output, place, memory.put(secret)]
            before = device.cycles
            if row.via not in KERNELS:
                operation = "aes_coupled" if row.via == "coupled" else "aes_message"
                device.service.call(operation, [key.handle, self.decrypt], buffers)
            else:
                purpose, kernel = (
                    codes.number("purpose", key.purpose),
                    codes.number("kernel", row.via),
                )
                device.service.call("aes_software", [purpose, self.decrypt, kernel], buffers)
            row.check((memory.get(output), memory.get(place)), (wanted[: output.size], tag))
            return device.cycles - before


def algorithms() -> Iterator[Row]:
    """Every key size, mode and direction, at 1 KiB."""
    kinds = [(cipher.bits, cipher.mode) for cipher in CIPHERS.values()]
    kinds += product((128, 192, 256), ["cmac"])
    for (bits, mode), decrypt in product(kinds, (False, True)):
        message = _Message(bits, mode, decrypt)
        yield message.row(message.name, _KIB)


def rows() -> Iterator[Row]:
    """The headline figures, then the Crypto-Tile's tables, then the cost of each link."""
    long, ctr = 64 * _KIB, _Message(128, "ctr")
    yield _Message(128, "gcm").row("aes128-gcm-64k", long)
    yield _Message(256, "gcm").row("aes256-gcm-64k", long)
    yield replace(_Message(256, "gcm", True).row("aes256-gcm-decrypt-64k", long), in_place=True)
    yield ctr.row("aes128-ctr-64k", long)
    yield replace(ctr.row("aes128-ctr-unaligned-64k", long), unaligned=True)
    yield _Message(256, "xts", True).row("aes256-xts-64k", long)
    yield _Message(128, "cbc", True).row("aes128-cbc-decrypt-64k", long)
    yield _Message(128, "cbc").row("aes128-cbc-64k", long)
    yield _Message(128, "ccm").row("aes128-ccm-64k", long)
    yield replace(ctr.row("aes128-ctr-compact-64k", long), config=Config.COMPACT)
    for mode in ("ecb", "cbc", "ccm", "gcm", "xts"):
        size, aad = _TABLE_6[mode], _TABLE_6_AAD.get(mode, 0)
        name = f"aes128-{mode}-{aad}-{size}" if aad else f"aes128-{mode}-{size}"
        yield _Message(128, mode, aad_bytes=aad).row(name, size)

    for bits, mode, decrypt, via in product((128, 256), _TABLE_6, (False, True), ("c", *PATHS)):
        message = _Message(bits, mode, decrypt, _TABLE_6_AAD.get(mode, 0))
        yield replace(message.row(f"table6:{message.name}:{via}", _TABLE_6[mode]), via=via)

    modes = [mode for mode in _TABLE_6 if mode not in _TAGGED]
    for bits, mode, decrypt, via in product((128, 256), modes, (False, True), PATHS):
        message = _Message(bits, mode, decrypt)
        yield _throughput(replace(message.row(f"table9:{message.name}:{via}", 8 * _KIB), via=via))

    yield from _links()


def _throughput(row: Row) -> Row:
    def measure(rig: Rig, asked: Row) -> float:
        return round(8 * (asked.size or 0) * CLOCK_MHZ / row.measure(rig, asked), 1)

    return replace(row, measure=measure, unit="Mbit/s")


def _links() -> Iterator[Row]:
    """One block, end to end. The cipher itself takes 10 cycles of it."""
    block = _Message(128, "ecb")
    at = f"One AES-128 block at {CLOCK_MHZ} MHz"

    def simulated(rig: Rig, row: Row) -> float:
        return block(rig, replace(row, size=16)) / CLOCK_MHZ

    for via in PATHS:
        yield Row(f"link:{via}", f"{at}, by {via}", simulated, "µs", via=via)
    spi_clock = f"{CLOCK_MHZ // spi.CLOCK_RATIO} MHz SPI"
    yield Row("link:spi", f"{at}, by {spi_clock}", lambda *_: spi.block_cycles() / CLOCK_MHZ, "µs")
    yield Row(
        "link:pcie-estimate",
        f"{at}, by registers plus an assumed {PCIE_MICROSECONDS:g} µs of PCIe",
        lambda rig, row: round(simulated(rig, row) + PCIE_MICROSECONDS, 2),
        "µs",
        via="registers",
    )
