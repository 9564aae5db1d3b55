import pytest

from support.blocks import simulate


@pytest.mark.parametrize("cases", ["storm", "key", "management", "adapter"])
def test_the_tile(cases, tmp_path):
    simulate("kt_tile_bench", f"rtl.tile.{cases}_cases", tmp_path)


@pytest.mark.parametrize("cases", ["ring", pytest.param("storm", marks=pytest.mark.regress)])
def test_engines_run_at_unrelated_clock_ratios(cases, tmp_path):
    parameters = {"Size": 0, "Engines": 15, "Async": 1}
    simulate("kt_tile_bench", f"rtl.tile.{cases}_cases", tmp_path, parameters, timing=True)
