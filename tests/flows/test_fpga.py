"""The FPGA flows, on small designs."""

import pytest

from keytile.build.sources import Technology
from keytile.flows import fpga


@pytest.mark.parametrize("target", fpga.FAMILIES)
def test_a_gate_is_a_lut_and_a_register_a_flip_flop(target, design):
    result = fpga.synthesize(design("broadcast", Technology.FPGA, Width=8), fpga.FAMILIES[target])
    assert result == fpga.FpgaResult(luts=8, flip_flops=9, block_rams=0, dsps=0)


@pytest.mark.parametrize(("target", "blocks"), [("ecp5", 1), ("xilinx", 0.5)])
def test_a_ram_becomes_block_ram(target, blocks, design):
    result = fpga.synthesize(design("gated_ram", Technology.FPGA), fpga.FAMILIES[target])
    assert result.block_rams == blocks


def test_a_multiplier_becomes_a_dsp(design):
    assert fpga.synthesize(design("product", Technology.FPGA), fpga.FAMILIES["ecp5"]).dsps == 1
