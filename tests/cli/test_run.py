import struct
from pathlib import Path

import pytest

from keytile import reference
from keytile.build import firmware

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def source(tmp_path):
    def write(body):
        headers = "".join(f"#include <{name}.h>\n" for name in ("assert", "stdio", "stdlib"))
        (tmp_path / "my program.c").write_text(f"{headers}int main(void) {{ {body} }}\n")
        return "my program.c"

    return write


def test_the_example_prints_openssls_result(keytile, config):
    output = keytile("run", EXAMPLES / "aes_gcm.c", "--config", config).stdout.decode()
    key, text = b"an example, never a real secret!", b"Meet me by the old oak at noon."
    sealed = reference.aes("gcm", key, text, b"used once...", b"authenticated, not encrypted")
    assert output.split()[:4] == ["ciphertext", sealed[:-16].hex(), "tag", sealed[-16:].hex()]
    assert 'forged     "": the tag does not match' in output


def test_options_reach_the_compiler_and_main_gives_the_status(keytile, tmp_path, source):
    (tmp_path / "inc").mkdir()
    (tmp_path / "inc" / "seven.h").write_text("int seven(void);")
    (tmp_path / "seven.S").write_text(".globl seven\nseven: li a0, 7\nret\n")
    name = source('\n#include "seven.h"\nprintf("%.1f\\n", seven() / TWO); return seven();')
    result = keytile.json("run", name, "seven.S", "-Iinc", "-DTWO=2.0", "-O0", status=7)
    assert (result["output"], result["status"]) == ("3.5\n", 7)
    assert result["cycles"] > 0


def test_a_program_can_use_the_scalar_crypto_intrinsics(keytile, tmp_path):
    (tmp_path / "box.c").write_text(
        "#include <riscv_crypto.h>\nint main(void) { return __riscv_aes32esi(0, 0x5300, 1) >> 8; }"
    )
    assert keytile.json("run", "box.c", status=0xED)["status"] == 0xED  # FIPS 197, 5.1.1.


def test_an_elf_file_runs(keytile, tmp_path, source):
    firmware.link([tmp_path / source('puts("hello");')], [], tmp_path / "program")
    assert keytile("run", "program").stdout == b"hello\n"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return nothing;", "my program.c:4:25: error: use of undeclared identifier 'nothing'"),
        ("int absent(void); return absent();", "undefined symbol: absent"),
        ("static volatile char big[300000]; return big[9];", "will not fit"),
        ("return *(volatile int *)0x30000004;", "load fault at pc 0x1000"),
        ("*(volatile int *)0x20030000 = 1;", "mtval 0x20030000"),
        ('__asm__(".word 0xffffffff");', "illegal instruction"),
        ("volatile int at = 0; volatile char big[20000]; big[at] = 1;", "the stack overflowed"),
        ("assert(1 > 2);", "my program.c:4: assertion failed: 1 > 2"),
        ("abort();", "abort()"),
    ],
)
def test_a_build_error_or_a_trap_gets_one_line(keytile, source, body, cause):
    assert cause in keytile.error("run", source(body), status=125)


def test_a_program_that_never_ends_is_stopped_with_its_output(keytile, source):
    process = keytile("run", source('puts("so far"); for (;;);'), "--max-cycles", 9000, status=124)
    assert process.stdout == b"so far\n"
    assert b"had not ended after 9,000 cycles" in process.stderr


def test_a_file_that_is_no_program_is_refused(keytile, tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    (tmp_path / "cut").write_bytes(b"\x7fELF")
    assert "No such file" in keytile.error("run", "absent.c")
    assert "neither a source" in keytile.error("run", "notes.txt")
    assert "not an ELF file" in keytile.error("run", "cut")
    assert "not a program for RV32" in keytile.error("run", "/bin/sh")


def test_a_trace_has_waveforms(keytile, tmp_path, source):
    keytile("run", source("return 0;"), "--config", "compact", "--trace", "waves.fst")
    header = (tmp_path / "waves.fst").read_bytes()[:65]
    _, _, _, end_time, _, _, _, signals, _ = struct.unpack(">B8Q", header)
    assert end_time > 100
    assert signals > 1000
