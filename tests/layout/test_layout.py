"""`keytile layout`, on a small design and with sky130's real cells."""

import json
import re
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from keytile.build.sources import Technology
from keytile.build.tree import ROOT
from keytile.cli import layout as command
from keytile.cli.main import main
from keytile.config import Config
from keytile.flows import asic
from keytile.flows.blocks import BLOCKS, Design

db = pytest.importorskip("klayout.db", reason="it needs the `layout` extra")

from keytile.layout import drc, flow, lvs, pdk, routing, trees  # noqa: E402

DESIGN = Design("accumulator", [Path(__file__).with_name("accumulator.sv")])


@pytest.fixture(scope="module")
def netlist(tiny_liberty):
    return asic.synthesize(DESIGN, 10, tiny_liberty).folder / "netlist.v"


@pytest.fixture(scope="module")
def good(netlist):
    return flow.lay_out(netlist)


@pytest.fixture
def run(tiny_liberty, monkeypatch, tmp_path):
    """The command, with the small design in the AES core's place."""
    monkeypatch.setattr(command, "_BLOCK", SimpleNamespace(design=lambda *_: DESIGN, period=10))
    monkeypatch.chdir(tmp_path)
    return lambda *options: main(["layout", "--liberty", str(tiny_liberty), *options])


def test_the_command_writes_a_layout_that_passes_its_checks(run, capfd):
    assert run("a folder", "--json") == 0
    result = json.loads(capfd.readouterr().out)
    assert (result["unrouted"], set(result["drc"].values()), result["lvs"]) == ([], {0}, True)
    assert Path("a folder/accumulator.png").read_bytes().startswith(b"\x89PNG")

    layout = pdk.read(Path("a folder/accumulator.gds"))
    die = db.Region(pdk.shapes(layout, "boundary")).bbox()
    assert layout.top_cell().bbox() == die
    assert (die.width() / 1e3, die.height() / 1e3) == (result["width_um"], result["height_um"])
    components = re.findall(
        r"^- \S+ sky130\w+__(\w+)", Path(result["files"]["def"]).read_text(), re.M
    )
    assert sum(not cell.startswith(("fill", "tap")) for cell in components) == result["cells"]


def test_a_net_that_the_router_drops_fails_the_command(run, monkeypatch, capfd):
    """The router's word is not taken for it."""
    real = routing._run

    def drop_a_net(folder, nets):
        real(folder, nets)
        path = folder / "routed.def"
        path.write_text(re.sub(r"\+ ROUTED[^;]*", "", path.read_text(), count=1))

    monkeypatch.setattr(routing, "_run", drop_a_net)
    monkeypatch.setattr(routing, "identity", lambda: "a router that drops a net")
    assert run() == 1
    out, error = capfd.readouterr()
    assert re.search(r"unrouted +1 of", out)
    assert error == "keytile: the layout fails routing, LVS\n"


def test_a_broken_rule_is_named_and_fails_the_command(run, good, monkeypatch, capfd):
    monkeypatch.setattr(flow, "lay_out", lambda _: replace(good, drc={"met2 spacing": 3}))
    assert run() == 1
    out, error = capfd.readouterr()
    assert "met2 spacing: 3" in out
    assert error == "keytile: the layout fails DRC\n"


def test_what_is_missing_is_named_with_its_remedy(run, monkeypatch, capfd):
    Path("taken").touch()
    assert run("taken") == 2
    monkeypatch.setenv("PATH", "")
    assert run() == 3
    monkeypatch.delattr("keytile.layout.flow")
    monkeypatch.setitem(sys.modules, "keytile.layout.flow", None)
    assert run() == 3
    taken, router, extra = capfd.readouterr().err.splitlines()
    assert taken == "keytile: taken: File exists"
    assert "`sudo apt install qrouter`" in router
    assert "`pip install 'keytile[layout]'`" in extra


def logic(cells):
    """What drives each pin of each synthesized gate, whatever buffers lie between."""
    drivers = {
        n: (g, p) for g, (_, pins) in cells.items() for p, n in pins.items() if p in trees._OUTPUTS
    }

    def source(net):
        gate, pin = drivers.get(net, (None, None))
        if gate is None:
            return net.removesuffix("[0]")
        cell, pins = cells[gate]
        if cell == "conb_1":
            return "1'b1" if pin == "HI" else "1'b0"
        return source(pins["A"]) if "buf_" in cell else (gate, pin)

    gates = {g: each for g, each in cells.items() if not re.search("buf_|conb", each[0])}
    return {g: (cell, {p: source(n) for p, n in pins.items()}) for g, (cell, pins) in gates.items()}


def synthesized(netlist):
    found = re.findall(r"__(\w+) (g\d+) \((.*)\);", netlist.read_text())
    return {g: (cell, dict(re.findall(r"\.(\w+)\((.*?)\)", pins))) for cell, g, pins in found}


def laid_out(layout):
    text = layout.files["spice"].read_text()
    pins = {cell: names.split() for cell, names in re.findall(r"subckt \w+__(\w+) (.*)", text)}
    return {
        g: (cell, {p: n for p, n in zip(pins[cell], nets.split(), strict=True) if p[0] != "V"})
        for g, nets, cell in re.findall(r"^X(\S+) (.*) \w+__(\w+)$", text, re.M)
    }


def test_the_trees_and_ties_change_no_logic(netlist, good):
    cells = laid_out(good)
    assert logic(cells) == logic(synthesized(netlist))
    assert Counter(cell for cell, _ in cells.values())["clkbuf_8"] == 3
    pins = Counter(net for _, pins in cells.values() for net in pins.values())
    assert max(pins.values()) <= 1 + trees.FANOUT
    outputs = {n: (cell, p) for cell, pins in cells.values() for p, n in pins.items()}
    assert outputs["constant_o[0]"] == ("conb_1", "LO")
    assert outputs["constant_o[1]"] == ("conb_1", "HI")
    assert outputs["enable_o"] == ("buf_1", "X")


@pytest.fixture
def damaged(good, tmp_path):
    """The GDS after a change."""

    def make(change):
        layout = pdk.read(good.files["gds"])
        change(layout)
        layout.write(str(tmp_path / "damaged.gds"))
        return tmp_path / "damaged.gds"

    return make


def draw(layout, layer, *corners):
    layout.top_cell().shapes(layout.layer(*pdk.LAYERS[layer])).insert(db.Box(*corners))


def short_two_wires(layout):
    metal = db.Region(pdk.shapes(layout, "met2")).merged()
    gap = next(metal.isolated_check(800, False, db.Metrics.Projection, None, 300).each()).bbox()
    draw(layout, "met2", gap.left, gap.bottom, gap.right, gap.top)


def cut_a_wire(layout):
    wires = layout.top_cell().shapes(layout.layer(*pdk.LAYERS["met3"]))
    max(wires.each(), key=lambda wire: wire.bbox().width()).delete()


def remove(cell):
    return lambda layout: layout.cell(cell).delete()


def cut_the_straps(layout):
    layout.top_cell().shapes(layout.layer(*pdk.LAYERS["met4"])).clear()


def swap_two_ports(layout):
    names = {"step_i[0]": "step_i[1]", "step_i[1]": "step_i[0]"}
    for layer in layout.layer_indexes():
        for shape in list(layout.top_cell().shapes(layer).each(db.Shapes.STexts)):
            shape.text_string = names.get(shape.text_string, shape.text_string)


def lengthen_a_gate(layout):
    cell = layout.cell(f"{pdk.PREFIX}nand2_1")
    shapes = cell.shapes(layout.layer(*pdk.LAYERS["poly"]))
    shapes.insert(db.Region(shapes).sized(10, 0, 2))


@pytest.mark.parametrize(
    "change",
    [
        short_two_wires,
        cut_a_wire,
        cut_the_straps,
        swap_two_ports,
        lengthen_a_gate,
        pytest.param(remove(f"{pdk.PREFIX}tapvpwrvgnd_1"), id="no taps"),
    ],
)
def test_lvs_catches(change, damaged, good, tmp_path):
    assert not lvs.matches(damaged(change), good.files["spice"], tmp_path / "report")


def test_lvs_passes_a_copy(damaged, good, tmp_path):
    assert lvs.matches(damaged(lambda _: None), good.files["spice"], tmp_path / "report")


def test_drc_catches_each_kind_of_fault_and_passes_the_limit(damaged, tmp_path):
    def beside_the_die(layout):
        boxes = [
            [("met2", 0, 0, 1000, 140), ("met2", 0, 280, 1000, 420)],  # Just legal.
            [("met2", 0, 0, 1000, 140), ("met2", 0, 275, 1000, 415)],
            [("met1", 0, 0, 1000, 135)],
            [("met3", 0, 0, 400, 400)],
            [("met4", 0, 0, 1001, 1000)],
            [("via", 55, 55, 205, 205), ("met1", 0, 0, 600, 600), ("met2", -100, -100, 600, 600)],
        ]
        for place, group in enumerate(boxes, 1):
            for layer, left, bottom, right, top in group:
                draw(layout, layer, left - 5000 * place, bottom, right - 5000 * place, top)
        remove(f"{pdk.PREFIX}tapvpwrvgnd_1")(layout)

    found = drc.check(damaged(beside_the_die), tmp_path / "markers")
    assert found["met2 spacing"] == 1
    assert {rule for rule, count in found.items() if count} >= {
        "met1 width",
        "met3 area",
        "met4 grid",
        "via enclosure by met1",
        "n-well tap distance",
        "substrate tap distance",
    }
    assert found["via enclosure by met2"] == 0


@pytest.mark.regress
@pytest.mark.usefixtures("sky130_liberty")
def test_the_aes_core_is_routed_and_clean_as_the_manual_says(keytile):
    result = keytile.json("layout")
    block = BLOCKS["aes-core"]
    design = block.design(Config.FAST, Technology.ASIC)
    netlist = asic.synthesize(design, block.period).folder / "netlist.v"
    assert logic(laid_out(flow.lay_out(netlist))) == logic(synthesized(netlist))

    (quoted,) = re.findall(r"([\d.]+) mm²", (ROOT / "docs/layout.md").read_text())
    assert result["width_um"] * result["height_um"] / 1e6 == pytest.approx(float(quoted), rel=0.2)
