"""Builds User-Mode Linux from Debian's source package, once."""

import os
import subprocess
from pathlib import Path

from keytile.build import cache
from keytile.build.tree import SIM

SOURCE = Path("/usr/src/linux-source-6.12.tar.xz")
CONFIG = SIM / "linux" / "kernel.config"


def make(tree, *arguments):
    """Runs the kernel's build system, with the system's compiler."""
    jobs = len(os.sched_getaffinity(0))
    subprocess.run(["make", "-s", f"-j{jobs}", "-C", tree, "ARCH=um", *arguments], check=True)


def built():
    """The kernel's tree, with the program `linux` in it."""
    assert SOURCE.exists(), "install the Debian packages that docs/linux.md names"

    def build(tree):
        subprocess.run(["tar", "-xf", SOURCE, "-C", tree, "--strip-components=1"], check=True)
        make(tree, f"KCONFIG_ALLCONFIG={CONFIG}", "allnoconfig")
        wanted = {line for line in CONFIG.read_text().splitlines() if "CONFIG_" in line}
        assert wanted - set((tree / ".config").read_text().splitlines()) == set()
        make(tree, "linux", "modules")

    return cache.cached("linux", [CONFIG, f"{SOURCE} {SOURCE.stat().st_size}"], build)
