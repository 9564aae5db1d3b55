import pytest
from lint_rtl import lint

from keytile.build import sources
from support.blocks import simulate


def test_the_uart(tmp_path):
    simulate("kt_uart", "rtl.periph.uart_cases", tmp_path)


@pytest.mark.parametrize("cases", ["pin", "spi", "i2c", "flash"])
def test_the_blocks_with_pins(cases, tmp_path):
    simulate("kt_io_bench", f"rtl.periph.{cases}_cases", tmp_path)


def test_a_soc_without_them_has_no_loose_end():
    options = ["-GIo=1'b0", "-GFast=1'b0", "-GEngines=8'h01"]
    assert lint(("no Io", ("kt_soc", sources.file_list("kt_soc"), options))) == 0
