"""A real GDB against the stub that each test starts, on the port that the stub reports."""

import re
import shlex
import shutil
import signal
import socket
import subprocess
from contextlib import ExitStack
from subprocess import PIPE

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("gdb-multiarch"), reason="needs gdb-multiarch")

PROGRAM = r"""#include <stdio.h>
#include "kt_coupled.h"
#include "kt_soc.h"
volatile int total, mode;
int square(int n) {
  int result = n * n;
  return result;
}
int main(void) {
  for (int i = 1; i <= 3; i++) total += square(i);
  printf("total %d\n", total);
  while (mode == 1) continue;
  if (mode == 2) kt_sleep();
  if (mode == 3) getchar();
  if (mode == 4) total = *(volatile int *)0x08000000;
  if (mode == 5) {
    static unsigned block[4];
    kt_coupled_load_key(block, 16);
    kt_coupled_encrypt(block, block);
    printf("%x\n", __builtin_bswap32(block[0]));
  }
  return 7;
}
"""


@pytest.fixture
def start(keytile, tmp_path):
    """Starts `keytile run`, and returns it with the command that it asks for."""
    (tmp_path / "sum.c").write_text(PROGRAM)
    with ExitStack() as cleanup:

        def spawn(command):
            pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE}
            process = cleanup.enter_context(
                subprocess.Popen(command, cwd=tmp_path, text=True, **pipes)
            )
            cleanup.callback(process.kill)
            return process

        def start(*commands, options=()):
            run = spawn([keytile.program, "run", "sum.c", "-O0", "--gdb", "0", *options])
            asked = shlex.split(run.stderr.readline().removeprefix("Waiting for: "))
            assert re.fullmatch(r"target remote 127\.0\.0\.1:\d+", asked[-1])
            if not commands:
                return run, int(asked[-1].split(":")[1])
            alone = ["-nx", "-batch", "-iex=set debuginfod enabled off"]
            return run, spawn([*asked, *alone, *(f"-ex={line}" for line in commands)])

        yield start


def printed(gdb):
    text, errors = gdb.communicate(timeout=60)
    return text + errors, re.findall(r"^\$\d+ = (.*)", text, re.MULTILINE)


@pytest.mark.parametrize("layout", ["sram", "flash"])
def test_break_step_registers_and_memory(start, layout):
    run, gdb = start(
        *("print/x $pc", "break square if n == 2", "continue", "backtrace", "print total"),
        *("next", "print result", "finish", "set $a0 = 40", "set var total = 100", "delete"),
        *("set $before = $pc", "stepi", "print $pc > $before", "print square(9)"),
        *("print *(int *)0x30000000", "break square", "continue", "return 1000", "continue"),
        options=["--layout", layout],
    )
    text, values = printed(gdb)
    assert values == ["0x10000000", "1", "4", "1", "81"], text
    assert re.search(r"#0  square \(n=2\) at .*sum.c:6\n#1 .* in main", text)
    assert "Cannot access memory at address 0x30000000" in text
    assert "exited with code 07" in text
    assert (run.stdout.read(), run.wait()) == ("total 1140\n", 7)


def test_stepping_visits_what_the_trace_lists_and_costs_no_cycle(start, keytile, tmp_path):
    plain = keytile("run", "sum.c", "-O0", "--json", "--instructions", "listing", status=7)
    steps = ["stepi", "print/x $pc"] * 40
    run, gdb = start("break *main", "continue", *steps, "detach", options=["--json"])
    lines = [line.split() for line in (tmp_path / "listing").read_text().splitlines()]
    first = [line[2] for line in lines].index("main") + 1
    assert printed(gdb)[1] == [f"0x{line[1]}" for line in lines[first : first + 40]]
    assert run.stdout.read() == plain.stdout.decode()


@pytest.mark.parametrize(("mode", "where"), [(1, "main"), (2, "kt_sleep"), (3, "fgetc")])
def test_ctrl_c_halts_a_loop_a_sleep_and_a_wait_for_input(start, mode, where):
    run, gdb = start("break main", "continue", f"set var mode = {mode}", "continue", "bt", "kill")
    assert run.stdout.readline() == "total 14\n"
    gdb.send_signal(signal.SIGINT)
    text, _ = printed(gdb)
    assert re.search(rf"received signal SIGINT.*#0 [^\n]*{where}", text, re.DOTALL), text
    assert (run.stderr.read(), run.wait()) == ("keytile: the debugger ended the program\n", 125)


def test_a_fault_halts_where_it_happens_and_then_traps(start):
    run, gdb = start("break main", "continue", "set var mode = 4", "continue", "continue")
    assert re.search(r"signal SIGSEGV.*\n.*sum.c:15\n", printed(gdb)[0])
    assert "load fault" in run.stderr.read()


def test_a_coupled_command_is_one_step_and_survives_a_restart(start):
    steps = ["stepi", "x/wx $pc", "set $t6 = $t6 + 1"] * 16
    run, gdb = start(
        *("break main", "continue", "set var mode = 5", "break kt_coupled_encrypt", "continue"),
        *(*steps, "continue"),
    )
    words = re.findall(r">:\s+0x(\w{8})$", printed(gdb)[0], re.MULTILINE)
    assert [int(word, 16) & 0x7F for word in words].count(0x0B) == 1
    assert run.stdout.read() == "total 14\n66e94bd4\n"  # AES-128 of zeros, under a key of zeros.


def test_bad_packets_are_refused_and_a_hang_up_ends_the_run(start, keytile):
    run, port = start()
    assert "cannot listen" in keytile.error("run", "sum.c", "--gdb", port)
    with socket.create_connection(("127.0.0.1", port)) as peer, peer.makefile("rb") as answers:
        peer.sendall(b"noise$g#00")
        assert answers.read(1) == b"-"
        for packet in (b"M20000000,2:zz", b"M60000000,1:00", b"m2002ffff0,1", b"P21=00000000"):
            peer.sendall(b"$%s#%02x" % (packet, sum(packet) % 256))
            expected = b"+$#00" if packet.startswith(b"m") else b"+$E01#a6"
            assert answers.read(len(expected)) == expected
    assert run.wait(timeout=60) == 125
