"""What an export is of."""

from dataclasses import dataclass
from enum import StrEnum

from keytile.build.sources import Technology
from keytile.config import MOST_DOMAINS, Config
from keytile.errors import InputError

ENGINES = ("aes", "hash", "rng", "pubkey", "lattice")
"""In the order of their bits."""

BLOCKS = (*ENGINES, "tile", "soc", "subsystem")


class Bus(StrEnum):
    """What the registers, or a domain's mailbox, are on."""

    AXI4_LITE = "axi4-lite"
    APB4 = "apb4"
    WISHBONE = "wishbone"


@dataclass(frozen=True)
class Choice:
    """A block and its settings. A single engine is a tile that has no other."""

    block: str
    bus: Bus = Bus.AXI4_LITE
    config: Config = Config.FAST
    technology: Technology = Technology.FPGA
    only: tuple[str, ...] = ()
    """The engines of a tile or a domain, if it is not to have all."""
    domains: int = 1

    def __post_init__(self) -> None:
        if self.block not in BLOCKS:
            raise InputError(f"{self.block!r} is not one of {', '.join(BLOCKS)}")
        if unknown := [name for name in self.only if name not in ENGINES]:
            raise InputError(f"{unknown[0]!r} is not an engine; they are {', '.join(ENGINES)}")
        if self.only and self.block not in ("tile", "soc"):
            raise InputError("--engines is for `tile` and `soc`")
        if self.domains != 1 and self.block != "subsystem":
            raise InputError("--domains is for `subsystem`")
        if not 1 <= self.domains <= MOST_DOMAINS:
            raise InputError(f"a subsystem has 1 to {MOST_DOMAINS} domains")
        if self.technology is Technology.SIMULATION:
            raise InputError("an export is for an FPGA or an ASIC")

    @property
    def top(self) -> str:
        """The name of the top module."""
        return f"keytile_{self.block}"

    @property
    def is_tile(self) -> bool:
        """Whether it has no core of its own."""
        return self.block not in ("soc", "subsystem")

    @property
    def engines(self) -> list[str]:
        """The engines that it has."""
        wanted = [self.block] if self.block in ENGINES else self.only or ENGINES
        return [name for name in ENGINES if name in wanted]

    @property
    def period(self) -> int:
        """The clock period to constrain it to, in ns."""
        return 10 if self.technology is Technology.ASIC else 20

    @property
    def command(self) -> str:
        """The command that exports it."""
        words = [f"keytile export {self.block} DIR --bus {self.bus} --config {self.config}"]
        words.append(f"--technology {self.technology}")
        words += [f"--engines {','.join(self.engines)}"] if self.only else []
        words += [f"--domains {self.domains}"] if self.domains != 1 else []
        return " ".join(words)
