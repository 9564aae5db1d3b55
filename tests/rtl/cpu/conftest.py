import functools

import pytest

from keytile.build.sources import Technology
from rtl.cpu import bench


@pytest.fixture(params=["usual", pytest.param("fpga", marks=pytest.mark.regress)])
def each_form(request, monkeypatch):
    """An FPGA's core fetches and forwards later, and must compute the same."""
    if request.param == "fpga":
        monkeypatch.setattr(bench, "simulator", functools.partial(bench.simulator, Technology.FPGA))
