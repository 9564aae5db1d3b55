"""Boots the kernel against the RTL."""

import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from keytile.build import cache, registers, simulator, sources
from keytile.build.tree import ROOT, SIM
from linux import kernel

DRIVER, BOARD = ROOT / "linux", SIM / "linux"
SECONDS = 1200


@dataclass(frozen=True)
class Boot:
    """The kernel's log, and how many jobs the tile saw of each value of `COMMAND`."""

    log: str
    jobs: dict[int, int]

    def file(self, path):
        """The text of a file that init has shown."""
        return "\n".join(re.findall(rf"^{path}: ?(.*)", self.log, re.MULTILINE))


def tile():
    """The simulator."""
    files = sources.file_list("kt_linux_sim", extra=[BOARD / "kt_linux_sim.sv"])
    files += [BOARD / "main.cpp", BOARD / "wire.h", registers.generated() / "kt_job_regs.h"]
    return simulator.verilate("kt_linux_sim", files, simulator.FOR_SPEED)


def images():
    """The folder with the device tree and the initramfs, which holds the modules."""
    tree, headers = kernel.built(), registers.generated()

    def build(folder):
        def run(*command):
            return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE).stdout

        shutil.copytree(DRIVER, folder / "driver")
        shutil.copytree(BOARD, folder / "board")
        (folder / "board" / "Kbuild").write_text("obj-m := kt_board.o kt_softirq.o\n")
        for module in ("driver", "board"):
            kernel.make(tree, f"M={folder / module}", f"KT_REGISTERS={headers}", "KCFLAGS=-Werror")
        run("gcc", "-static", "-Os", "-Wall", "-Werror", "board/init.c", "-o", "init")
        run(tree / "scripts/dtc/dtc", "board/board.dts", "-o", "board.dtb")
        files = ["init", "driver/keytile.ko", "board/kt_board.ko", "board/kt_softirq.ko"]
        entries = [f"file /{Path(name).name} {name} 755 0 0\n" for name in files]
        (folder / "entries").write_text("".join(["dir /proc 755 0 0\n", *entries]))
        (folder / "initramfs").write_bytes(run(tree / "usr/gen_init_cpio", "entries"))

    files = sorted(path for path in [*DRIVER.rglob("*"), *BOARD.iterdir()] if path.is_file())
    return cache.cached("linux", [*files, Path(__file__), str(tree), str(headers)], build)


def boot(*options, faulty=False):
    """Runs the guest to its end, with these options on the kernel's command line."""
    program, folder = tile(), images()
    # A socket's path is too short for pytest's folders.
    with tempfile.TemporaryDirectory() as scratch, socket.socket(socket.AF_UNIX) as listener:
        listener.bind(f"{scratch}/tile")
        listener.listen()
        command = [program, str(listener.fileno()), *(["faulty"] if faulty else [])]
        with subprocess.Popen(command, pass_fds=[listener.fileno()], stdout=subprocess.PIPE) as rtl:
            try:
                log = _linux(folder, Path(scratch), options)
                with suppress(subprocess.TimeoutExpired):
                    rtl.wait(5)
            finally:
                rtl.kill()
            return Boot(log, dict(map(int, line.split()) for line in rtl.stdout))


def _linux(images, scratch, options):
    command = [kernel.built() / "linux", "mem=128M", "con=null", "con0=null,fd:1"]
    command += [f"dtb={images / 'board.dtb'}", f"initrd={images / 'initramfs'}"]
    command += [f"uml_dir={scratch}", f"socket={scratch}/tile", "printk.devkmsg=on"]
    command += ["initcall_blacklist=um_pci_init"]  # It warns that there is no PCI.
    command += ["fw_devlink=off", *options]  # The board is no device that the tile could wait for.
    with (scratch / "log").open("wb") as log:
        # User-Mode Linux signals its whole process group when it ends.
        guest = subprocess.Popen(
            command,
            cwd=scratch,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        try:
            with suppress(subprocess.TimeoutExpired):
                guest.wait(SECONDS)
        finally:
            if guest.poll() is None:
                os.killpg(guest.pid, signal.SIGKILL)
                guest.wait()
    return (scratch / "log").read_text(errors="replace")
