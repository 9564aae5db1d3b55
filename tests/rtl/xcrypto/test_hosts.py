"""XCrypto does the same on our core, under stalls and interrupts, as on PicoRV32."""

import pytest
from rtl.xcrypto.programs import random_program

from keytile.bench import peers
from keytile.build import firmware
from keytile.errors import DeviceError
from rtl.cpu import bench

PRINT_LOG = r"""
#include <stdio.h>
extern unsigned record[], record_end[];
void body(void);
int main(void) {
  body();
  for (unsigned *word = record; word != record_end; word++) printf("%x ", *word);
}
"""

# The timer strikes again and again, at ever different distances.
INTERRUPTS = "li s2, MIP_MTIP; csrw mie, s2; csrsi mstatus, MSTATUS_MIE; sw s2, ALARM(zero)"
HANDLER = """
    csrr s3, mcause; bgez s3, unexpected_trap
    sw zero, LINES(zero); addi s2, s2, 1; andi s3, s2, 15; addi s3, s3, 20; sw s3, ALARM(zero)
    mret
"""
REPORT_LOG = (
    "la t0, record; la t1, record_end; 1: lw a0, 0(t0); report(a0); addi t0, t0, 4; bne t0, t1, 1b"
)


def on_picorv32(code, folder):
    (folder / "main.c").write_text(PRINT_LOG)
    (folder / "body.S").write_text(f".globl body; body:\n{code}\nret\n")
    files = [folder / "main.c", folder / "body.S", peers.PICORV32_START]
    firmware.link(files, [], folder / "program.elf", peers.PICORV32_CPU)
    output = peers.run_on_picorv32(folder / "program.elf", xcrypto=True).output
    return [int(word, 16) for word in output.split()]


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.regress) for seed in range(2, 30))]
)
def test_a_random_program_agrees_on_both_hosts(seed, tmp_path):
    code = random_program(seed, repeats=25)
    ours = bench.run_with_stalls(bench.program(f"{INTERRUPTS}\n{code}\n{REPORT_LOG}", HANDLER))
    assert len(set(ours)) > 1500
    assert on_picorv32(code, tmp_path) == ours


@pytest.mark.parametrize(
    "fault",
    [
        "xc.ld.w c0, 2, sp",
        "xc.st.w c0, 0, zero",
        "xc.init; xc.gather.b c0, c1, zero",
        "xc.rngsamp c0",
        "csrwi 0x7c0, 0; xc.init",
    ],
)
def test_a_fault_stops_picorv32(fault, tmp_path):
    with pytest.raises(DeviceError):
        on_picorv32(f"{random_program(0, repeats=0)}\n{fault}", tmp_path)


def test_picorv32_reads_and_writes_mxcsr(tmp_path):
    code = "xc.gpr2xcr c0, t0; csrrci a0, 0x7c0, 8; sw a0, 0(t0); csrr a0, 0x7c0; sw a0, 4(t0)"
    words = on_picorv32(f"{random_program(0, repeats=0)}\n{code}", tmp_path)
    assert words[256:258] == [0xFFF8, 0xFFF0]
