"""The ring oscillators survive synthesis: each is found again as a loop in the netlist."""

import json
import re
from collections import Counter, defaultdict

import pytest

from keytile.build.sources import Technology
from keytile.flows import asic, fpga
from keytile.flows.blocks import run_yosys

RINGS = {"kt_noise_source": ([7, 11, 13, 17], [15, 31]), "kt_fast_random": ([3, 5, 19, 23], [])}
"""The stages of the plain rings, and of those with taps."""


def loops(commands, top, folder):
    """The sizes of a netlist's combinational loops, in cells, from the smallest up."""
    flatten = ["setattr -mod -unset keep_hierarchy", f"hierarchy -top {top}", "flatten"]
    run_yosys([*commands, *flatten, "write_json netlist.json"], folder)
    cells = json.loads((folder / "netlist.json").read_text())["modules"][top]["cells"].values()

    feeds = defaultdict(set)
    for cell in (cell for cell in cells if "Q" not in cell["connections"]):
        nets = defaultdict(list)
        for pin, bits in cell["connections"].items():
            nets[cell["port_directions"][pin]] += bits
        for net in nets["input"]:
            feeds[net].update(nets["output"])

    def downstream(net):
        found, edge = set(), {net}
        while edge := {fed for each in edge for fed in feeds.get(each, ())} - found:
            found |= edge
        return found

    reach = {net: downstream(net) for net in feeds}
    rings = {frozenset(n for n in reach[net] if net in reach.get(n, ())) for net in reach}
    return sorted(len(ring) for ring in rings if ring)


def check(found, top):
    """A plain ring has a cell for each stage. One with taps has its XOR gates too."""
    plain, tapped = RINGS[top]
    others = sorted((Counter(found) - Counter(plain)).elements())
    assert len(found) == len(plain) + len(tapped)
    assert all(size > stages for size, stages in zip(others, tapped, strict=True))


@pytest.mark.parametrize("top", RINGS)
def test_the_rings_are_in_the_asic_netlist_and_not_in_its_timing(
    top, design, tiny_liberty, tmp_path
):
    result = asic.synthesize(design(top), 10, tiny_liberty)
    library = f"read_liberty -lib {tiny_liberty}"
    check(loops([library, f"read_verilog {result.folder / 'netlist.v'}"], top, tmp_path), top)
    assert "u_gate" not in result.report


@pytest.mark.parametrize("target", fpga.FAMILIES)
def test_the_rings_are_in_the_fpga_netlist(target, design, tmp_path):
    top = "kt_noise_source"
    commands = fpga.script(design(top, Technology.FPGA), fpga.FAMILIES[target], tmp_path)
    check(loops(commands, top, tmp_path), top)


@pytest.mark.parametrize("galois", [0, 1])
def test_a_tapped_ring_feeds_back_as_a_shift_register_does(galois, design, tmp_path):
    """For x^5 + x^3 + x^2 + 1. Stage 1 is bit 0 here, and the gates' inversions are left out."""
    ring = design("kt_ring_oscillator", Stages=5, Taps=0b01100, Galois=galois)
    steps = [f"tee -a table eval -set outputs {state} -show inputs" for state in range(32)]
    run_yosys([ring.read(tmp_path, "--blackboxed-module kt_ring_gate"), *steps], tmp_path)
    found = [int(bits, 2) for bits in re.findall(r"= 5'(\d+)", (tmp_path / "table").read_text())]
    if galois:
        assert found == [(state << 1) ^ (0b101101 if state >> 4 else 0) for state in range(32)]
    else:
        assert found == [state << 1 & 31 | (state & 0b10110).bit_count() % 2 for state in range(32)]
