import subprocess
import sys

import pytest

from keytile.bench import spi
from keytile.build.sources import Technology
from keytile.build.tree import ROOT
from support.blocks import simulate


@pytest.mark.parametrize("technology", [Technology.SIMULATION, Technology.ASIC])
def test_core(technology, tmp_path):
    simulate("kt_aes_core", "rtl.aes.core_cases", tmp_path, technology=technology)


def test_core_behind_spi(tmp_path):
    simulate("kt_aes_spi", "rtl.aes.spi_cases", tmp_path)


def test_a_block_over_spi_costs_two_frames_and_no_waiting():
    frame_bits, gap_bits = 8 * 17, 1
    assert spi.block_cycles() == 2 * (frame_bits + gap_bits) * spi.CLOCK_RATIO


@pytest.mark.parametrize("backend", ["software", "hardware"])
def test_example_prints_the_ciphertexts_of_fips_197(backend):
    example = ROOT / "examples" / "aes_core" / "main.py"
    output = subprocess.check_output([sys.executable, example, backend], text=True)
    assert "AES-128 encrypts to 69c4e0d86a7b0430d8cdb78070b4c55a" in output
    assert "AES-256 encrypts to 8ea2b7ca516745bfeafc49904b496089" in output
    assert ("The RTL agrees" in output) == (backend == "hardware")
