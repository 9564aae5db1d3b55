"""Exports are built outside the checkout. test_guides.py takes one through every tool."""

import json
import re
from pathlib import Path

import pytest

from keytile.build.tree import ROOT
from keytile.export import folder
from keytile.export.choice import BLOCKS, Bus, Choice
from support.shell import shell

SMALL = ("--config", "compact")
LOADER = Path(__file__).with_name("load_in_librelane.py")


def census(read, top, where):
    """What Yosys finds: the bits of each RAM, and the count of the rings' gates."""
    script = f"{read}; hierarchy -top {top}; proc; memory_collect; write_json census.json"
    shell(f"yosys -q -p '{script}'", where)
    modules = json.loads((where / "census.json").read_text())["modules"]
    cells = [(name, cell) for name, module in modules.items() for cell in module["cells"].values()]
    rams = [
        (int(cell["parameters"]["SIZE"], 2), int(cell["parameters"]["WIDTH"], 2))
        for name, cell in cells
        if cell["type"] == "$mem_v2" and re.search(r"_ram(\$|_\d)", name)
    ]
    gates = [cell["type"] for _, cell in cells if cell["type"].startswith("kt_ring_gate")]
    assert all("keep_hierarchy" in modules[gate]["attributes"] for gate in gates if "$" not in gate)
    return sorted(rams), len(gates)


def check_with_yosys(top, where):
    """The plain file has the sources' RAMs and rings."""
    slang = "read_slang -f files.f --ignore-assertions --unroll-limit 1000000 --keep-hierarchy"
    rams, gates = census(f"{slang} --top {top}", top, where)
    assert rams
    assert gates
    assert census(f"read_verilog {top}.v", top, where) == (rams, gates)


@pytest.mark.parametrize(
    ("bus", "technology"), [("axi4-lite", "asic"), ("apb4", "fpga"), ("wishbone", "fpga")]
)
def test_the_plain_file_gives_nists_answer_on_each_bus(bus, technology, keytile, tmp_path):
    keytile("export", "hash", "my ip", "--bus", bus, "--technology", technology, *SMALL)
    assert "PASS" in shell("make lint smoke-plain", tmp_path / "my ip", seconds=300)


def test_an_export_stands_alone_and_has_no_model_among_its_sources(keytile, tmp_path):
    names = keytile.json("export", "hash", ".", "--bus", "apb4", *SMALL)["files"]
    assert not [name for name in names if str(ROOT) in (tmp_path / name).read_text()]
    sources = (tmp_path / "files.f").read_text().split()
    assert not {"rtl/kt_aes.sv", "rtl/kt_lattice.sv"} & set(sources)
    for name in [*sources, "keytile_hash.v"]:
        assert not re.search(r"urandom|\$fopen|_model\b", (tmp_path / name).read_text())
    check_with_yosys("keytile_hash", tmp_path)

    bench = tmp_path / "sim/smoke.v"
    bench.write_text(bench.read_text().replace("128'hba78", "128'hbb78"))
    assert "FAIL: found ba78" in shell("! make smoke-plain", tmp_path, seconds=300)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["aes", "."], "not an empty folder"),
        (["aes", "mine"], "not an empty folder"),
        (["aes", "no/such"], "no folder"),
        (["aes", "new", "--engines", "hash"], "is for `tile`"),
        (["tile", "new", "--engines", "aes,rsa"], "'rsa' is not an engine"),
        (["tile", "new", "--engines", ""], "not an engine"),
        (["subsystem", "new", "--domains", "6"], "1 to 5"),
    ],
)
def test_bad_use_is_refused_and_changes_nothing(arguments, cause, keytile, tmp_path):
    (tmp_path / "mine").write_text("work")
    assert cause in keytile.error("export", *arguments)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("mine", "work")]


@pytest.mark.parametrize("name", [".", "new"])
def test_a_failure_on_the_way_leaves_nothing(name, tmp_path, monkeypatch):
    files = {"rtl/a.sv": "a", "b": "b", "c": Path("/nonexistent")}
    monkeypatch.setattr(folder, "contents", lambda choice: files)
    with pytest.raises(FileNotFoundError):
        folder.write(Choice("aes"), tmp_path / name)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.regress
@pytest.mark.parametrize("block", BLOCKS)
def test_every_block_builds_with_every_tool(block, keytile, tmp_path):
    bus = list(Bus)[BLOCKS.index(block) % len(Bus)]
    keytile("export", block, "ip", "--bus", bus, *SMALL)
    fusesoc = f"fusesoc --cores-root . run --target smoke keytile:ip:{block}"
    for command in ("make lint smoke-plain", "make smoke", fusesoc):
        assert "PASS" in shell(command, tmp_path / "ip")
    check_with_yosys(f"keytile_{block}", tmp_path / "ip")
    shell("cc -std=c11 -Wall -Wextra -Werror -c driver/*.c", tmp_path / "ip")


@pytest.mark.regress
@pytest.mark.parametrize("technology", ["asic", "fpga"])
def test_the_fast_tile_gives_nists_answers(technology, keytile, tmp_path):
    keytile("export", "tile", "ip", "--technology", technology)
    assert "PASS" in shell("make lint smoke", tmp_path / "ip")


@pytest.mark.regress
def test_the_plain_files_rams_become_block_ram_and_its_rings_stay(keytile, tmp_path):
    keytile("export", "rng", ".", *SMALL)
    script = "read_verilog keytile_rng.v; synth_lattice -family ecp5 -run :map_ffram; stat"
    report = shell(f"yosys -p '{script}'", tmp_path).rsplit("Printing statistics", 1)[1]
    assert re.search(r"16KD|DPR16X4", report)
    assert re.search(r"\d+ +kt_ring_gate", report)


@pytest.mark.regress
def test_librelanes_loader_takes_the_configuration(keytile, tmp_path):
    keytile("export", "hash", "ip", "--technology", "asic", *SMALL)
    check = f"uv run --quiet --no-project --with 'librelane>=3,<4' python {LOADER} librelane.yaml"
    assert shell(check, tmp_path / "ip").split()[-2:] == ["keytile_hash", "keytile_hash.v"]
    with (tmp_path / "ip/librelane.yaml").open("a") as file:
        file.write("CLOCK_PERIDO: 5\n")
    assert "CLOCK_PERIDO" in shell(f"! {check} 2>&1", tmp_path / "ip")
