import pytest

from keytile.errors import InputError
from keytile.flows import sky130


@pytest.mark.regress
def test_the_lattice_engine_keeps_to_its_budget_on_sky130(keytile, config):
    try:
        sky130.locate()
    except InputError as error:
        pytest.skip(str(error))
    figures = keytile.json("synth", "lattice", "--config", config, "--target", "sky130")
    assert figures["kge"] <= {"fast": 500, "compact": 160}[config]
    assert figures["ns"] <= 10
    assert figures["ram_bits"] <= 2**20
