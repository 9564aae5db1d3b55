import pytest


@pytest.mark.regress
@pytest.mark.usefixtures("sky130_liberty")
def test_the_lattice_engine_keeps_to_its_budget_on_sky130(keytile, config):
    figures = keytile.json("synth", "lattice", "--config", config, "--target", "sky130")
    assert figures["kge"] <= {"fast": 500, "compact": 160}[config]
    assert figures["ns"] <= 10
    assert figures["ram_bits"] <= 2**20
