import re

import pytest

from keytile.build.tree import ROOT
from keytile.debug.disassembly import disassemble

STEPS = [
    "li a1, 3",
    "sh1add a0, a1, a1",
    "aes32esmi a2, a0, a1, 1",
    "czero.eqz a3, a0, a1",
    "sha512sum0r a4, a0, a1",
    "clmul a5, a0, a1",
    "divu a0, a0, a1",
    "ret",
]


@pytest.fixture
def files(tmp_path):
    (tmp_path / "steps.S").write_text("\n".join([".globl steps", "steps:", *STEPS, ""]))
    (tmp_path / "main.c").write_text(
        "int steps(void); int main(void) { for (int i = 0; i < 5; i++) steps(); __builtin_trap(); }"
    )
    return "main.c", "steps.S"


def test_the_trace_and_the_profile_show_what_ran_and_cost_no_cycle(keytile, tmp_path, files):
    plain = keytile.json("run", *files, status=125)
    watched = keytile.json("run", *files, "--instructions", "listing", "--profile", status=125)
    assert watched["cycles"] == plain["cycles"]

    lines = [line.split() for line in (tmp_path / "listing").read_text().splitlines()]
    assert lines[0][1:3] == ["10000000", "_start"]
    steps = [" ".join(line[3:]) for line in lines if line[2].startswith("steps")]
    assert len(steps) == 5 * len(STEPS)
    assert [text[: len(step)] for text, step in zip(steps, STEPS, strict=False)] == STEPS
    assert steps[1].endswith("a0=00000009")
    (trap,) = (line for line in lines if line[3] == "--")
    assert (trap[2].split("+")[0], trap[4:]) == ("main", ["exception", "2"])

    shares = {share["function"]: share for share in watched["profile"]}
    assert shares["steps"]["instructions"] == len(steps)
    assert 5 * 41 <= shares["steps"]["cycles"] <= 5 * 43  # A division takes 34.
    assert sum(share["instructions"] for share in shares.values()) == len(lines) - 1
    assert sum(share["cycles"] for share in shares.values()) == int(lines[-1][0])


def test_the_profile_goes_to_standard_error(keytile, files):
    process = keytile("run", *files, "--profile", "--layout", "flash", status=125)
    (line,) = (line for line in process.stderr.decode().splitlines() if line.endswith(" steps"))
    assert (line.split()[2], process.stdout) == ("40", b"")


def test_a_coupled_command_is_one_line_with_its_name(keytile):
    listing = keytile("run", ROOT / "examples/coupled.c", "--instructions", "-").stdout.decode()
    names = re.findall(r" kt\.(\S+) ", listing)
    assert names == ["loadkey", "encrypt", "sha3.256", "usekey"]


def test_a_custom_instruction_is_not_taken_for_another_vendors():
    assert disassemble(0xFEC5_857B, 0) == "custom3.127 a0, a1, a2"
    assert disassemble(0xFFFF_FFFF, 0) == ".word 0xffffffff"
