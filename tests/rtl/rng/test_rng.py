import pytest
from rtl.rng.jobs import RESEED_INTERVAL

from keytile.build.sources import Technology
from keytile.config import Config
from support.blocks import simulate


@pytest.mark.parametrize(
    ("config", "cases"),
    [(Config.FAST, "drbg_cases"), (Config.COMPACT, "drbg_cases"), (Config.FAST, "health_cases")],
)
def test_engine(config, cases, tmp_path):
    parameters = config.parameters | {"ReseedInterval": RESEED_INTERVAL}
    simulate("kt_rng", f"rtl.rng.{cases}", tmp_path, parameters)


def test_the_form_that_an_fpga_gets(tmp_path):
    """Its rings do not run here, so it takes its seeds from the caller."""
    parameters = Config.COMPACT.parameters | {"ReseedInterval": RESEED_INTERVAL}
    simulate("kt_rng", "rtl.rng.drbg_cases", tmp_path, parameters, Technology.FPGA, "callers_inst")


def test_health_tests(tmp_path):
    simulate("kt_health_tests", "rtl.rng.cutoff_cases", tmp_path)


def test_fast_generator(tmp_path):
    simulate("kt_fast_random", "rtl.rng.automaton_cases", tmp_path)
