import pytest

from support.blocks import simulate


@pytest.mark.parametrize("cases", ["storm", "key", "management", "adapter"])
def test_the_tile(cases, tmp_path):
    simulate("kt_tile_bench", f"rtl.tile.{cases}_cases", tmp_path)


def test_an_engine_runs_at_unrelated_clock_ratios(tmp_path):
    parameters = {"Size": 0, "Engines": 1, "Async": 1}
    simulate("kt_tile_bench", "rtl.tile.storm_cases", tmp_path, parameters, timing=True)
