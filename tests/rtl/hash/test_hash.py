import pytest

from keytile.build.sources import Technology
from keytile.config import Config
from support.blocks import simulate


@pytest.mark.parametrize("cases", ["function_cases", "fault_cases"])
def test_engine(config, cases, tmp_path):
    simulate("kt_hash", f"rtl.hash.{cases}", tmp_path, config.parameters)


@pytest.mark.regress
@pytest.mark.parametrize("cases", ["function_cases", "fault_cases"])
def test_the_form_that_an_fpga_gets(cases, tmp_path):
    simulate("kt_hash", f"rtl.hash.{cases}", tmp_path, Config.COMPACT.parameters, Technology.FPGA)
