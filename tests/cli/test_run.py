import struct
import subprocess
from pathlib import Path
from subprocess import PIPE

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


@pytest.mark.parametrize("option", ["--config=fast", "--config=compact", "--layout=flash"])
def test_the_example_prints_openssls_result(keytile, option):
    output = keytile("run", EXAMPLES / "aes_gcm.c", option).stdout.decode()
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


@pytest.mark.parametrize(
    ("example", "output"),
    [
        ("gpio", "step 3: pins 0011, presses 2\nstep 4: pins 0000, presses 2\n"),
        ("spi", "maker ef, type 40, 65536 bytes\n"),
        ("i2c", "0x50: hello\n0x51: no device answers\n"),
        ("pwm", "".join(f"set {n}%, measured {n}%\n" for n in (75, 50, 25))),
    ],
)
def test_a_peripherals_example_runs(keytile, example, output):
    assert keytile("run", EXAMPLES / f"{example}.c").stdout.decode().endswith(output)


def test_float_and_double_agree_with_python(keytile, source):
    body = """volatile float f = 0.1f; volatile double d = 1e-3; volatile long long n = -7;
        printf("%.9g %.17g %.17g %d %lld", f * 3 + f / 7, (d + n) / 3 * d, f - d, f > d,
               (long long)(1e9 / d));"""

    def single(value):
        return struct.unpack("f", struct.pack("f", value))[0]

    f, d = single(0.1), 1e-3
    expected = f"{single(single(f * 3) + single(f / 7)):.9g} {(d - 7) / 3 * d:.17g} {f - d:.17g}"
    assert keytile("run", source(body)).stdout.decode() == f"{expected} 1 {int(1e9 / d)}"


def test_the_small_layout_has_data_constructors_and_printf(keytile, tmp_path):
    (tmp_path / "small.c").write_text("""#include <stdio.h>
        #include <stdlib.h>
        #include "kt_flash.h"
        #include "kt_soc.h"
        static volatile int counter = 40;
        __attribute__((constructor)) static void count(void) { counter++; }
        int main(void) {
          void *volatile block = malloc(4096);
          counter++;
          printf("%d %.2f %d ", counter, 0.125 * counter, !block);
          printf("%x %x\\n", (unsigned)main >> 24, (unsigned)&counter >> 12);
          puts(kt_io_error_text(kt_flash_open(&(kt_flash_t){0}, KT_FLASH_BASE, KT_FLASH_WINDOW)));
          *(volatile char *)"constant" = 0;
        }""")
    process = keytile("run", "small.c", "--layout", "flash", status=125)
    assert process.stdout.startswith(b"42 5.25 1 60 20000\ncode that runs from the flash cannot")
    assert b"store fault at pc 0x6000" in process.stderr


def test_the_small_layout_has_4_kib_of_data(keytile, source):
    name = source("static volatile char big[2100]; return big[9];")
    assert "will not fit" in keytile.error("run", name, "--layout", "flash", status=125)


def test_the_flash_keeps_its_contents_and_a_power_cut_leaves_half_an_erase(keytile, tmp_path):
    run, image = ("run", EXAMPLES / "flash.c", "--flash", "flash.bin"), tmp_path / "flash.bin"
    image.write_bytes(b"kept")
    assert [keytile(*run).stdout for _ in range(2)] == [b"run 1\n", b"run 2\n"]
    assert image.read_bytes() == b"kept".ljust((2 << 20) - 4096, b"\xff") + b"\2\0\0\0".ljust(
        4096, b"\xff"
    )

    image.write_bytes(bytes(2 << 20))
    keytile(*run, "--max-cycles", 7000, status=124)
    assert 0 < image.read_bytes().count(0xFF) < 4096


def test_a_file_that_cannot_be_the_flash_or_a_listing_is_left_alone(keytile, tmp_path, source):
    name = source("")
    (tmp_path / "long").write_bytes(bytes(3 << 20))
    assert "longer than the flash" in keytile.error("run", name, "--flash", "long")
    assert "plain file" in keytile.error("run", name, "--flash", ".")
    assert "would replace" in keytile.error("run", name, "--instructions", name)
    assert (tmp_path / "long").stat().st_size == 3 << 20


def test_standard_input_arrives_whole_and_ends(keytile, source):
    name = source("""char line[6];
        for (int i = 0; i < 3 && fgets(line, sizeof line, stdin); i++) printf("[%s]", line);
        for (int byte; (byte = getchar()) != EOF;) putchar(byte);
        assert(feof(stdin) && !fgets(line, 6, stdin) && !fread(line, 1, 1, stdin));""")
    data = bytes(range(256)) * 17
    assert keytile("run", name, stdin=b"ab\nlonger\n" + data).stdout == b"[ab\n][longe][r\n]" + data
    assert keytile("run", name, stdin=b"end").stdout == b"[end]"


def test_input_is_read_only_when_the_program_asks(keytile, source):
    def start(body):
        command = [keytile.program, "run", source(body), "--max-cycles", "9000"]
        return subprocess.Popen(command, cwd=keytile.folder, stdin=PIPE, stdout=PIPE)

    with start("return 3;") as process:
        assert process.wait(timeout=200) == 3
    with start('printf("name?"); return getchar();') as process:
        assert process.stdout.read(5) == b"name?"
        process.communicate(b"A")
        assert process.returncode == ord("A")
