from pathlib import Path

import pytest

from keytile.build import sources
from keytile.build.sources import Technology
from keytile.flows.blocks import Design


@pytest.fixture
def design():
    """Makes a design from a module in designs/."""

    def make(top, technology=Technology.ASIC, **parameters):
        files = (Path(__file__).parent / "designs").glob("*.sv")
        return Design(top, sources.file_list(top, technology, files), parameters)

    return make
