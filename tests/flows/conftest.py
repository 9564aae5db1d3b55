from pathlib import Path

import pytest
from flows import tiny_library

from keytile.build import sources
from keytile.build.sources import Technology
from keytile.flows.blocks import Design


@pytest.fixture
def liberty(tmp_path):
    path = tmp_path / "tiny.lib"
    path.write_text(tiny_library.text())
    return path


@pytest.fixture
def design():
    """Makes a design from a module in designs/."""

    def make(top, technology=Technology.ASIC, **parameters):
        files = (Path(__file__).parent / "designs").glob("*.sv")
        return Design(top, sources.file_list(top, technology, files), parameters)

    return make
