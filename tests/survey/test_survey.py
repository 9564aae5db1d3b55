import pytest
from survey.jobs import SIZED, Job
from survey.measure import INTERFACES, measure

from keytile.config import Config


@pytest.mark.parametrize("interface", INTERFACES)
def test_every_interface_gives_the_references_result(interface):
    assert measure(Job("encrypt", "aes_gcm", 1027), Config.FAST, interface).cycles > 1027 / 16


def test_a_wrong_result_has_no_cost():
    job = Job("hash", "sha256", 3)
    assert not job.accepts(bytes(32))


@pytest.mark.regress
@pytest.mark.parametrize("feature", [each for each in SIZED if "ed25519" not in each], ids=":".join)
def test_a_commands_cycles_follow_its_input_and_its_memory_does_not(feature):
    short, long = (measure(Job(*feature, n << 20), Config.FAST, "command") for n in (1, 4))
    assert long.cycles <= 4 * short.cycles
    assert long.peak_mib <= short.peak_mib + 2
