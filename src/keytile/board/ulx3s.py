"""A compact domain and its service firmware, on the ULX3S."""

import math
from dataclasses import dataclass
from pathlib import Path

from keytile.board import contents, routing, synthesis
from keytile.board.contents import Bank
from keytile.build import firmware, sources
from keytile.build.sources import Technology
from keytile.build.tree import RTL
from keytile.device.serial_link import BAUD
from keytile.device.simulator import segments
from keytile.errors import CheckError
from keytile.flows.blocks import Design

PINS = RTL / "boards" / "kt_ulx3s.lpf"
BANKS = (
    Bank("soc.code.ram", 0x1000_0000, rows=16384, row_bytes=4),
    Bank("soc.bank.ram", 0x2000_0000, rows=4096, row_bytes=16),
)
SLOWEST_MHZ, FASTEST_MHZ = 5, routing.AIM_MHZ

_PLL_MHZ = 600


@dataclass(frozen=True)
class Bitstream:
    """A bitstream whose clock of `mhz` meets timing."""

    file: Path
    mhz: float
    routed: routing.Routed


def netlist() -> Path:
    """`kt_ulx3s`, synthesized. An S-box of gates takes a quarter of a table's 4-input LUTs."""
    sbox = RTL / "tech" / Technology.ASIC / "kt_aes_sbox_pkg.sv"
    files = sources.file_list("kt_ulx3s", Technology.FPGA, [sbox])
    return synthesis.synthesize(Design("kt_ulx3s", files), BANKS)


def service(mhz: float) -> dict[Bank, bytes]:
    """What the banks hold, for a UART at its usual rate."""
    options = [f"-DKT_UART_DIVISOR={round(1e6 * mhz / BAUD)}"]
    program = firmware.built_in(["service"], options, firmware.Layout.BOARD)
    return contents.images(BANKS, segments(program))


def divisor(routed: routing.Routed, mhz: float | None = None) -> int:
    """The PLL's divisor for the fastest clock up to `mhz`, or else up to what meets timing."""
    chosen = math.ceil(_PLL_MHZ / (mhz or max(SLOWEST_MHZ, min(routed.max_mhz, FASTEST_MHZ))))
    if _PLL_MHZ / chosen > routed.max_mhz:
        raise CheckError(
            f"the design meets timing up to {routed.max_mhz:.1f} MHz, "
            f"and not at {_PLL_MHZ / chosen:.4g}"
        )
    return chosen


def build(mhz: float | None = None) -> Bitstream:
    """Another clock or other firmware needs no new routing."""
    routing.locate("nextpnr-ecp5")  # Before the long wait for a netlist.
    routed = routing.route(netlist(), PINS)
    chosen = divisor(routed, mhz)
    configuration = routing.configured(routed, chosen, service(_PLL_MHZ / chosen))
    return Bitstream(routing.pack(configuration), _PLL_MHZ / chosen, routed)
