import pytest

from keytile.config import Config
from support.blocks import simulate

CASES = ["scheme_cases", "fault_cases"]


@pytest.mark.parametrize("cases", CASES)
def test_fast_engine(cases, tmp_path):
    simulate("kt_lattice", f"rtl.lattice.{cases}", tmp_path, Config.FAST.parameters)


@pytest.mark.regress
@pytest.mark.parametrize("cases", CASES)
def test_compact_engine(cases, tmp_path):
    """The same microcode at four times the cycles. The device's tests run it in `make test`."""
    simulate("kt_lattice", f"rtl.lattice.{cases}", tmp_path, Config.COMPACT.parameters)


def test_rounding(tmp_path):
    simulate("kt_lattice_rounder", "rtl.lattice.rounder_cases", tmp_path)
