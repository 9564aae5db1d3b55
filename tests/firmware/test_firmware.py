import itertools
import random
import struct

import pytest

from keytile.build import firmware
from keytile.build.tree import FIRMWARE


def test_the_aes_driver_keeps_its_promises_about_buffers(run_c, config):
    run_c("aes_driver.c", config=config)


def test_jobs_interrupt_refuse_time_out_and_abort(run_c):
    run_c("jobs.c")


def test_the_supervisor_manages_users_clocks_the_seal_and_panic(run_c):
    run_c("management.c", "-Wno-missing-field-initializers")


def test_the_runtime_works(run_c):
    run_c("runtime.c", "-fno-builtin")


def test_printf_agrees_with_python(run_c, tmp_path):
    rng = random.Random(1)
    cases = [("%5s|%-5s|%.2s|%c|%%", '"a", "b", "xyz", 65', "    a|b    |xy|A|%")]
    cases += [("%hhd %hu %zu %p", "200, 70000, sizeof(int), (void *)16", "-56 4464 4 0x10")]
    cases += [("%*d|%.*f|%.0d|%#o", "-4, 1, 1, 0.25, 0, 8", "1   |0.2||010")]
    for spec, value in itertools.product(["%d", "%+6d", "%-6d|", "%06d", "% .4d"], [0, 42, -42]):
        cases.append((spec, str(value), spec % value))
    for spec, value in itertools.product(["%llu", "%#llx", "%020llX", "%llo"], [1, 2**64 - 1]):
        cases.append((spec, f"{value}ull", spec.replace("ll", "") % value))
    cases.append(("%lld", "-9223372036854775807 - 1", str(-(2**63))))
    numbers = [0.0, -0.0, 0.5, 1.5, 2.5, 0.1, 9.9999996, 999999.5, 1e-5, 1e22, 5e-324, 1.7e308]
    numbers += [struct.unpack("d", rng.randbytes(8))[0] for _ in range(3)]
    for spec, value in itertools.product(["%f", "%.0f", "%+012.3e", "%g", "%#.17G"], numbers):
        cases.append((spec, value.hex(), spec % value))
    cases.append(("%f %5F", '__builtin_inf(), __builtin_nan("")', "inf   NAN"))

    calls = "".join(f'printf("{spec}\\n", {values});\n' for spec, values, _ in cases)
    (tmp_path / "printf.c").write_text(f"#include <stdio.h>\nint main(void) {{\n{calls}}}\n")
    assert run_c(tmp_path / "printf.c").splitlines() == [text for _, _, text in cases]


@pytest.mark.parametrize("target", ["x86_64-linux-musl", "thumb-freestanding-eabi"])
def test_the_drivers_compile_for_other_cpus(target, tmp_path):
    for source in sorted((FIRMWARE / "drivers").glob("*.c")):
        options = [*firmware.STRICT, *firmware.includes(), "-c", "-o", tmp_path / "driver.o"]
        assert firmware.zig("cc", "-target", target, *options, source) == ""
