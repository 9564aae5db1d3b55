"""The sky130 flow, on small designs and a library whose figures can be worked out by hand."""

import gzip
import re

import pytest
from flows import tiny_library as tiny

from keytile.errors import InputError, ToolError
from keytile.flows import asic, mapping, sky130
from keytile.flows.blocks import Design, run_yosys

ONE_LOAD = tiny.RESISTANCE * tiny.CAPACITANCE


def cells(result, family):
    return len(re.findall(rf"tiny__{family}_\d", (result.folder / "netlist.v").read_text()))


def test_area_and_period_are_what_the_library_says(design, tiny_liberty):
    result = asic.synthesize(design("toggles"), 10, tiny_liberty)
    assert result.kge == pytest.approx(8 * (tiny.FLIP_FLOP_SIZE + 1) / 1000)
    path = tiny.CLOCK_TO_OUTPUT + ONE_LOAD + tiny.GATE_DELAY + ONE_LOAD + tiny.SETUP
    assert result.ns == pytest.approx(path, abs=0.002)
    assert result.ram_bits == 0


def test_a_high_fan_out_is_paid_for_in_buffers_and_time(design, tiny_liberty):
    narrow = asic.synthesize(design("broadcast", Width=2), 1.2, tiny_liberty)
    wide = asic.synthesize(design("broadcast", Width=256), 1.2, tiny_liberty)
    assert cells(narrow, "buf") == 0
    assert cells(wide, "buf") > 1
    assert narrow.ns + tiny.GATE_DELAY < wide.ns <= 1.2 < 256 * ONE_LOAD


def test_a_shorter_period_is_bought_with_area(design, tiny_liberty):
    slow, fast = (asic.synthesize(design("products"), period, tiny_liberty) for period in (10, 1))
    assert fast.ns < slow.ns
    assert fast.kge > slow.kge


@pytest.mark.parametrize(("top", "period"), [("products", 10), ("products", 1), ("broadcast", 1.2)])
def test_the_netlist_does_what_the_rtl_does(top, period, design, tiny_liberty, tmp_path):
    result = asic.synthesize(design(top), period, tiny_liberty)
    proof = [
        f"read_liberty -ignore_miss_func {tiny_liberty}",
        f"read_verilog {result.folder / 'netlist.v'}",
        f"rename {top} netlist",
        design(top).read(tmp_path),
        f"miter -equiv -flatten {top} netlist miter",
        "hierarchy -top miter; flatten; async2sync",
        "sat -verify -prove trigger 0 -seq 3 -set-init-zero",
    ]
    run_yosys(proof, tmp_path)
    assert "no model found: SUCCESS" in (tmp_path / "yosys.log").read_text()


def test_a_multiplier_is_made_of_full_adders(design, tiny_liberty):
    assert 0 < cells(asic.synthesize(design("product"), 10, tiny_liberty), "fa") <= 5 * 5


def test_instances_share_a_mapping_unless_their_logic_differs(design, tmp_path):
    first, second, constant = mapping.elaborate(design("products"), tmp_path).children.values()
    assert first.rtlil == second.rtlil != constant.rtlil


def test_ram_is_counted_in_bits_and_takes_two_nanoseconds(design, tiny_liberty):
    result = asic.synthesize(design("gated_ram"), 10, tiny_liberty)
    assert result.ram_bits == 500 * 16
    assert cells(result, "df.tp") == 16
    assert result.ns == pytest.approx(2 + ONE_LOAD + tiny.SETUP, abs=0.002)


def test_a_clock_gate_is_one_cell(design, tiny_liberty):
    assert cells(asic.synthesize(design("gated_ram"), 10, tiny_liberty), "dlclkp") == 1


def test_the_report_speaks_in_the_names_of_the_rtl(design, tiny_liberty):
    areas, path = asic.synthesize(design("products"), 10, tiny_liberty).report.split("\n\n")
    assert re.search(r"^ +0\.\d+ +30 +3 +small +product$", areas, re.MULTILINE)
    assert re.search(r"gen_product\[\d\]\.u_product\.product_o\[\d\] .* dfrtp_1$", path)


def test_a_combinational_loop_is_refused(tiny_liberty, tmp_path):
    source = tmp_path / "ring.sv"
    source.write_text(
        "module ring (input a_i, output y_o); half u (.a_i, .b_i(y_o), .y_o); endmodule\n"
        "module half (input a_i, b_i, output y_o); assign y_o = a_i ^ b_i; endmodule\n"
    )
    with pytest.raises(InputError, match="ring has a combinational loop"):
        asic.synthesize(Design("ring", [source]), 10, tiny_liberty)


def test_a_gzipped_library_is_found_under_pdk_root(tmp_path, monkeypatch):
    folder = tmp_path / "sky130A" / "libs.ref" / "sky130_fd_sc_hd" / "lib"
    folder.mkdir(parents=True)
    path = folder / "sky130_fd_sc_hd__tt_025C_1v80.lib.gz"
    path.write_bytes(gzip.compress(tiny.text().encode()))
    monkeypatch.setenv("PDK_ROOT", str(tmp_path))
    assert sky130.load(sky130.locate()).text == tiny.text()


def test_a_missing_library_names_the_command_that_installs_it(design, tmp_path, monkeypatch):
    monkeypatch.setenv("PDK_ROOT", str(tmp_path))
    with pytest.raises(InputError, match="ciel enable"):
        asic.synthesize(design("toggles"), 10)


def test_a_missing_opensta_names_the_command_that_installs_it(design, tiny_liberty, monkeypatch):
    toggles = design("toggles")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ToolError, match="apt install opensta"):
        asic.synthesize(toggles, 10, tiny_liberty)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("absent.lib", None, "cannot read"),
        ("empty.lib", b"", "none of the cells"),
        ("binary.lib", b"\xff\xfe", "not a Liberty file"),
        ("cut.lib", tiny.text()[:2000].encode(), "not a Liberty file"),
        ("plain.lib.gz", b"library", "cannot read"),
        ("cut.lib.gz", gzip.compress(tiny.text().encode())[:99], "not a Liberty file"),
        ("partial.lib", tiny.text().replace("dfxtp", "other").encode(), "no dfxtp cell"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_library_is_refused(name, content, message, design, tmp_path):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        asic.synthesize(design("toggles"), 10, tmp_path / name)
