import pytest

from support.blocks import simulate


@pytest.mark.parametrize("cases", ["function_cases", "fault_cases"])
def test_engine(config, cases, tmp_path):
    simulate("kt_hash", f"rtl.hash.{cases}", tmp_path, config.parameters)
