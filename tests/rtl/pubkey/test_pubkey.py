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


@pytest.mark.regress
@pytest.mark.parametrize("cases", CASES)
def test_compact_engine(cases, tmp_path):
    """The same microcode at seven times the cycles. The device's tests run it in `make test`."""
    simulate("kt_pubkey", f"rtl.pubkey.{cases}", tmp_path, Config.COMPACT.parameters)
