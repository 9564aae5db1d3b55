import pytest

from keytile.build.sources import Technology
from keytile.config import Config
from support.blocks import simulate


@pytest.mark.parametrize("cases", ["mode_cases", "fault_cases", "timing_cases"])
@pytest.mark.parametrize("config", Config)
def test_engine(config, cases, tmp_path):
    simulate("kt_aes", f"rtl.aes.{cases}", tmp_path, config.parameters)


@pytest.mark.parametrize("cases", ["mode_cases", "fault_cases"])
def test_the_form_that_an_fpga_gets(cases, tmp_path):
    """Its GHASH is slower than its cipher."""
    simulate("kt_aes", f"rtl.aes.{cases}", tmp_path, Config.COMPACT.parameters, Technology.FPGA)


@pytest.mark.parametrize("technology", [Technology.SIMULATION, Technology.ASIC])
def test_table_and_gates_are_the_same_sbox(technology, tmp_path):
    simulate("kt_aes_sbox_bench", "rtl.aes.sbox_cases", tmp_path, technology=technology)
