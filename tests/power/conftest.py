from pathlib import Path

import pytest
from flows import tiny_library

from keytile.build import sources
from keytile.build.sources import Technology
from keytile.errors import InputError
from keytile.flows import asic, sky130
from keytile.flows.blocks import Design
from keytile.power.simulator import Simulator


@pytest.fixture(scope="session")
def tiny_liberty(tmp_path_factory):
    path = tmp_path_factory.mktemp("library") / "tiny.lib"
    path.write_text(tiny_library.text())
    return path


@pytest.fixture(scope="session")
def toy_simulator(tiny_liberty):
    files = sources.file_list("toy_engine", Technology.ASIC, Path(__file__).parent.glob("*.sv"))
    result = asic.synthesize(Design("toy_engine", files), 10, tiny_liberty)
    return Simulator(result.folder / "netlist.v", 10, tiny_liberty)


@pytest.fixture
def sky130_liberty():
    try:
        return sky130.locate()
    except InputError as error:
        pytest.skip(str(error))
