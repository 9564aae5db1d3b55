from pathlib import Path

import pytest

from keytile.build import sources
from keytile.build.sources import Technology
from keytile.flows import asic
from keytile.flows.blocks import Design
from keytile.power.simulator import Simulator


@pytest.fixture(scope="session")
def toy_simulator(tiny_liberty):
    files = sources.file_list("toy_engine", Technology.ASIC, Path(__file__).parent.glob("*.sv"))
    result = asic.synthesize(Design("toy_engine", files), 10, tiny_liberty)
    return Simulator(result.folder / "netlist.v", 10, tiny_liberty)
