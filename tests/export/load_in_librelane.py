"""Loads a configuration as LibreLane's Classic flow does, with a PDK that only names its cells."""

import sys
import tempfile
from pathlib import Path

from librelane.config import Config
from librelane.flows import Flow

classic = Flow.factory.get("Classic")
variables = classic.get_all_config_variables(classic)
variables = [v for v in variables if not v.pdk or v.name == "STD_CELL_LIBRARY"]

with tempfile.TemporaryDirectory() as root:
    cells = Path(root, "empty/libs.tech/librelane/cells")
    cells.mkdir(parents=True)
    (cells / "config.tcl").touch()
    (cells.parent / "config.tcl").write_text("set ::env(STD_CELL_LIBRARY) cells\n")
    config, _ = Config.load(sys.argv[1], variables, pdk="empty", pdk_root=root)
print(config["DESIGN_NAME"], *(Path(name).name for name in config["VERILOG_FILES"]))
