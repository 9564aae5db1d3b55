import hashlib

from keytile.build.tree import ROOT


def test_coupled_commands_compute_refuse_trap_and_take_a_fixed_time(run_c, config):
    run_c("coupled.c", config=config)


def test_the_example_prints_the_standards_block_and_its_digest(run_c):
    block, digest = (line.split()[-1] for line in run_c(ROOT / "examples/coupled.c").splitlines())
    assert block == "8ea2b7ca516745bfeafc49904b496089"
    assert digest == hashlib.sha3_256(bytes.fromhex(block)).hexdigest()
