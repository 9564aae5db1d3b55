"""The blocks that can be synthesized, and how Yosys reads one."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from keytile.build import cache, sources, toolchain
from keytile.build.sources import Technology
from keytile.config import Config


@dataclass(frozen=True)
class Design:
    """A top module with its sources. It need not be one of ours."""

    top: str
    files: Sequence[Path]
    parameters: Mapping[str, int | str] = field(default_factory=dict)
    options: Sequence[str] = ()
    """For the front end, as lines of a file list."""

    @property
    def ingredients(self) -> list[cache.Ingredient]:
        """What a result that is made from the design depends on."""
        settings = repr((self.parameters, self.options))
        return [self.top, *self.files, settings, toolchain.identity("yosys")]

    def read(self, folder: Path, *options: str) -> str:
        """The command that reads the design into a Yosys that runs in `folder`."""
        lines = [*self.options, *(f'"{path.resolve()}"' for path in self.files)]
        (folder / "files.f").write_text("".join(f"{line}\n" for line in lines))
        values = (f"-G {name}={value}" for name, value in self.parameters.items())
        command = "read_slang -f files.f --ignore-assertions --unroll-limit 1000000"
        return " ".join([command, "--top", self.top, *values, *options])


@dataclass(frozen=True)
class Block:
    """A top module in `rtl`, and the clock period in ns that it is meant for on sky130."""

    top: str
    period: float

    def design(self, config: Config, technology: Technology) -> Design:
        """The block's sources, at the size `config` if it comes in two."""
        files = sources.file_list(self.top, technology)
        sized = re.search(r"parameter\s+bit\s+Fast\b", files[-1].read_text(encoding="utf-8"))
        return Design(self.top, files, config.parameters if sized else {})


BLOCKS = {
    "aes-core": Block("kt_aes_core", period=5.5),
    "aes": Block("kt_aes", period=6.5),
    "hash": Block("kt_hash", period=8),
    "rng": Block("kt_rng", period=8),
    "pubkey": Block("kt_pubkey", period=10),
    "lattice": Block("kt_lattice", period=10),
    "cpu": Block("kt_cpu", period=10),
    "csram": Block("kt_csram", period=10),
    "xcrypto": Block("kt_xcrypto", period=10),
    "tile": Block("kt_tile", period=10),
    "soc": Block("kt_soc", period=10),
    "subsystem": Block("kt_subsystem", period=10),
}


def run_yosys(commands: Iterable[str], folder: Path) -> None:
    """Runs a script in `folder`, and leaves it there beside its log."""
    (folder / "script.ys").write_text("".join(f"{command}\n" for command in commands))
    toolchain.run(["yosys", "script.ys"], folder=folder, log="yosys.log")
