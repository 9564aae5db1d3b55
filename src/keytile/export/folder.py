"""Everything that an export has, and how it gets to its folder."""

import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from string import Template

from keytile import __version__
from keytile.build import cache, firmware, registers, sources
from keytile.build.tree import FIRMWARE, RTL
from keytile.errors import InputError
from keytile.export import plain, ports, smoke, top
from keytile.export.choice import ENGINES, Choice
from keytile.flows.blocks import Design

Files = dict[str, str | Path]
"""By its name in the folder, each file's text, or the file to copy."""

_TEMPLATES = Path(__file__).with_name("templates")
_PERIPHERALS = ("kt_flash", "kt_gpio", "kt_i2c", "kt_io", "kt_pwm", "kt_spi")
_ASYNCHRONOUS = re.compile(r"panic_i|uart_rx_i|gpio_i|(i2c|target)_\w+i")

_KEEP_REGISTER_BLOCKS = """
// If Verilator 5.052 inlines a module in two places, it defines that module's structs twice.
no_inline -module "kt_*_regs"
"""


def write(choice: Choice, folder: Path) -> list[str]:
    """Fills a folder that is new or empty, and returns the files' names. Failure leaves nothing."""
    _refuse_unless_empty(folder)
    files = contents(choice)
    _refuse_unless_empty(folder)  # That may have taken minutes.
    existed = folder.exists()
    folder.mkdir(exist_ok=True)
    try:
        for name, content in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            data = content.read_bytes() if isinstance(content, Path) else content.encode()
            (folder / name).write_bytes(data)
    except BaseException:
        for made in {folder / Path(name).parts[0] for name in files} if existed else [folder]:
            if made.is_dir():
                shutil.rmtree(made)
            else:
                made.unlink(missing_ok=True)
        raise
    return list(files)


def _refuse_unless_empty(folder: Path) -> None:
    if not folder.parent.is_dir():
        raise InputError(f"there is no folder {folder.parent}")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} exists, and is not an empty folder")


def contents(choice: Choice) -> Files:
    """What `write` writes."""
    rtl = _sources(choice)
    listed = [f"rtl/{path.name}" for path in rtl]
    files = _under("rtl", rtl) | _under("driver", _driver(choice))
    files |= _under("registers", _descriptions(rtl))
    files["files.f"] = "".join(f"{name}\n" for name in listed)
    files["waivers.vlt"] = (RTL / "waivers.vlt").read_text() + _KEEP_REGISTER_BLOCKS
    files[f"{choice.top}.v"] = f"// {choice.command}\n{plain.verilog(Design(choice.top, rtl))}"
    files["sim/smoke.v"] = smoke.bench(choice)
    files["sim/kt_ring_oscillator.sv"] = RTL / "tech" / "simulation" / "kt_ring_oscillator.sv"
    files["sim/files.f"] = str(files["files.f"]).replace("rtl/kt_ring_osc", "sim/kt_ring_osc")
    if choice.block == "soc":
        files["sim/smoke.hex"] = smoke.program(choice)
        files["service.hex"] = smoke.image(firmware.built_in(["service"]))
    return files | _from_templates(choice, listed, [name for name in files if ".hex" in name])


def _under(folder: str, paths: Iterable[Path]) -> Files:
    return {f"{folder}/{path.name}": path for path in paths}


def _sources(choice: Choice) -> list[Path]:
    text = top.text(choice)

    def build(folder: Path) -> None:
        (folder / f"{choice.top}.sv").write_text(text)

    module = cache.cached("tops", [text], build) / f"{choice.top}.sv"
    absent = [f"kt_{engine}" for engine in ENGINES if engine not in choice.engines]
    return sources.file_list(choice.top, choice.technology, [module], absent)


def _driver(choice: Choice) -> list[Path]:
    files = sorted((FIRMWARE / "drivers").iterdir())
    files = [path for path in files if not (choice.is_tile and path.stem in _PERIPHERALS)]
    text = "".join(path.read_text() for path in files)
    generated = sorted(registers.generated().glob("*.h"))
    return files + [path for path in generated if f'#include "{path.name}"' in text]


def _descriptions(rtl: list[Path]) -> list[Path]:
    used = {path.stem for path in rtl}
    files = [*sorted(RTL.rglob("*.rdl")), *sorted(registers.generated().glob("*.md"))]
    return [path for path in files if path.stem in used or path.stem.endswith("_codes")]


def _from_templates(choice: Choice, listed: list[str], images: list[str]) -> Files:
    signals = ports.listed(choice)
    inputs = [port.name for port in signals if not port.is_output and port.name != "clk_i"]
    values = {
        "top": choice.top,
        "block": choice.block,
        "command": choice.command,
        "version": __version__,
        "period": choice.period,
        "engines": ", ".join(choice.engines),
        "inputs": " ".join(f"{name}*" for name in inputs),
        "asynchronous": " ".join(f"{name}*" for name in inputs if _ASYNCHRONOUS.fullmatch(name)),
        "sources": "\n".join(f"      - {name}" for name in listed if "kt_ring_" not in name),
        "rings": ", ".join(name for name in listed if "kt_ring_" in name),
        "images": "".join(f"\n      - {n}: {{file_type: user, copyto: {n}}}" for n in images),
    }
    return {
        path.name.replace("TOP", choice.top): Template(path.read_text()).substitute(values)
        for path in sorted(_TEMPLATES.iterdir())
    }
