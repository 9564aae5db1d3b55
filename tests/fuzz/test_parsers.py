"""libFuzzer on the firmware's parsers, built for this machine with ASan and UBSan."""

import re
import shutil
import struct
import subprocess
from pathlib import Path

import pytest

from keytile.build import firmware
from keytile.build.tree import FIRMWARE

pytestmark = pytest.mark.skipif(not shutil.which("clang"), reason="needs clang and libFuzzer")

SERVICE = FIRMWARE / "service"
SOURCES = {
    "service": [SERVICE / "request.c", SERVICE / "frames.c"],
    "image": [FIRMWARE / "root" / "kt_image.c"],
}
REQUEST = struct.pack("<HHI16x3I60x", 1, 1, 2, 0x2000_1000, 16, 16)
SEEDS = [
    REQUEST,
    struct.pack("<B11x", 4) + REQUEST,
    struct.pack("<B3x2I", 2, 0x2000_1000, 1024),
    struct.pack("<4s4I", b"KTI\1", 5, 0, 4, 4),
]
MUTANTS = {
    "service": ("bytes <= window->bytes - offset", "bytes <= window->bytes"),
    "image": (" && code <= KT_IMAGE_CODE_BYTES", ""),
}


def fuzz(name, sources, runs, folder):
    options = ["-std=c2x", "-O1", "-g", "-fsanitize=fuzzer,address,undefined"]
    options += ["-fno-sanitize-recover=all", f"-I{SERVICE}"]
    options += [
        f"-idirafter{option[2:]}" for option in firmware.includes()
    ]  # The host's libc first.
    harness = Path(__file__).with_name(f"{name}.c")
    subprocess.run(
        ["clang", *options, harness, *sources, "-l:libz.so.1", "-o", folder / "fuzz"], check=True
    )
    (folder / "corpus").mkdir()
    for index, seed in enumerate(SEEDS):
        (folder / "corpus" / str(index)).write_bytes(seed)
    options = ["-seed=1", f"-runs={runs}", "-max_len=8192", "-use_value_profile=1", "corpus"]
    return subprocess.run(["./fuzz", *options], cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize("runs", [20_000, pytest.param(1_000_000, marks=pytest.mark.regress)])
@pytest.mark.parametrize("name", SOURCES)
def test_a_parser_survives(name, runs, tmp_path):
    result = fuzz(name, SOURCES[name], runs, tmp_path)
    assert result.returncode == 0, result.stderr[-3000:]
    assert f"Done {runs} runs" in result.stderr


@pytest.mark.parametrize("name", SOURCES)
def test_the_fuzzer_finds_a_missing_check(name, tmp_path):
    first, *rest = SOURCES[name]
    (mutant := tmp_path / first.name).write_text(first.read_text().replace(*MUTANTS[name]))
    assert re.search(
        "ERROR: AddressSanitizer|runtime error",
        fuzz(name, [mutant, *rest], 1_000_000, tmp_path).stderr,
    )
