"""Verilator, Yosys and a C++ compiler: installed from conda-forge on first use, or the user's."""

import functools
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from keytile.build import cache
from keytile.errors import InputError, ToolError

PACKAGES = ("verilator==5.052", "yosys==0.69", "gxx=16", "make", "ccache", "lz4-c", "zlib")


def announce(work: str) -> None:
    """Tells a user at a terminal why the command is about to take a while."""
    if sys.stderr.isatty():
        print(f"{work} ...", file=sys.stderr, flush=True)


def uses_system_tools() -> bool:
    """Whether `KEYTILE_TOOLS=system` asks for the tools on the user's own PATH."""
    return os.environ.get("KEYTILE_TOOLS") == "system"


def identity(tool: str) -> str:
    """Names the build of `tool` that `run` would use, as an ingredient for the cache."""
    if not uses_system_tools():
        return " ".join(PACKAGES)
    path = Path(_locate(tool)).resolve()
    return f"{path} {path.stat().st_mtime_ns}"


@functools.cache
def environment() -> dict[str, str]:
    """The variables that make a child process find the tools."""
    if re.search(r"\s", str(cache.root())):
        raise InputError(
            f"make cannot build in {cache.root()}, whose path has a space; "
            "set KEYTILE_CACHE to a folder without one"
        )
    if uses_system_tools():
        return {"PATH": os.environ.get("PATH", os.defpath)}
    prefix = cache.cached("tools", PACKAGES, _install)
    return {
        "PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ.get('PATH', os.defpath)}",
        # Verilator writes its own path into makefiles with escapes, if that is not ASCII.
        "MAKEFLAGS": f"VERILATOR_ROOT={prefix / 'share' / 'verilator'}",
        "OBJCACHE": "ccache",
        "CCACHE_DIR": str(cache.root() / "ccache"),
        "CCACHE_MAXSIZE": "1G",
    }


def run(command: Sequence[str | Path], *, folder: Path, log: str) -> str:
    """Runs a tool in `folder` and returns what it printed, which is also kept in the file `log`."""
    tool, *arguments = map(str, command)
    variables = os.environ | environment()
    with (folder / log).open("wb") as output:
        status = subprocess.call(
            [_locate(tool), *arguments],
            cwd=folder,
            env=variables,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    if status:
        raise ToolError(f"{Path(tool).name} failed; its output is in {folder / log}")
    return (folder / log).read_text(errors="replace")


def _locate(tool: str) -> str:
    path = shutil.which(tool, path=environment()["PATH"])
    if path is None:
        raise ToolError(f"{tool} is not on PATH")
    return path


def _install(prefix: Path) -> None:
    import asyncio

    import rattler

    async def install() -> None:
        downloads = cache.root() / "downloads"
        records = await rattler.solve(
            ["conda-forge"],
            PACKAGES,
            gateway=rattler.Gateway(cache_dir=downloads),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=downloads, show_progress=False)

    announce("Installing Verilator, Yosys and g++ from conda-forge (once, 1.6 GB)")
    try:
        asyncio.run(install())
    except Exception as error:  # rattler's exceptions share no base class.
        cause = " ".join(str(error).split())
        raise ToolError(
            f"cannot install the tools from conda-forge ({cause}); "
            "KEYTILE_TOOLS=system uses the ones on your PATH"
        ) from error
