import pytest

from keytile.build.sources import Technology
from keytile.config import Config
from keytile.microcode.assembler.machine import COMPACT_DIGIT, FAST_DIGIT
from support.blocks import simulate

CASES = ["curve_cases", "edge_cases", "fault_cases", "timing_cases"]


@pytest.mark.parametrize("cases", CASES)
def test_fast_engine(cases, tmp_path):
    simulate("kt_pubkey", f"rtl.pubkey.{cases}", tmp_path, Config.FAST.parameters)


@pytest.mark.parametrize("digit", [FAST_DIGIT, COMPACT_DIGIT])
def test_the_multiplier_in_the_form_that_synthesis_gets(digit, tmp_path):
    top, cases = "kt_pubkey_multiplier", "rtl.pubkey.multiplier_cases"
    simulate(top, cases, tmp_path, {"Digit": digit}, Technology.ASIC)


def test_the_multiplier_in_limbs(tmp_path):
    top, cases = "kt_pubkey_multiplier", "rtl.pubkey.multiplier_cases"
    simulate(top, cases, tmp_path, {"Digit": COMPACT_DIGIT, "InLimbs": 1}, Technology.FPGA)


@pytest.mark.regress
@pytest.mark.parametrize("cases", CASES)
def test_compact_engine(cases, tmp_path):
    """The same microcode at seven times the cycles. The device's tests run it in `make test`."""
    simulate("kt_pubkey", f"rtl.pubkey.{cases}", tmp_path, Config.COMPACT.parameters)


@pytest.mark.regress
@pytest.mark.parametrize("cases", CASES)
def test_the_form_that_an_fpga_gets(cases, tmp_path):
    """Its product is no register, so no case can flip a bit of that."""
    module, only = f"rtl.pubkey.{cases}", "^(?!.*a_fault_in_a_multiplication)"
    simulate("kt_pubkey", module, tmp_path, Config.COMPACT.parameters, Technology.FPGA, only)
