"""`keytile synth`."""

import pytest

from keytile.cli import synth
from keytile.cli.command import Parser
from keytile.errors import InputError


def run(*words):
    parser = Parser(prog="keytile")
    synth.register(parser.add_subparsers())
    arguments = parser.parse_args(["synth", *words])
    return arguments.handler(arguments)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("gpu", "invalid choice: 'gpu'"),
        ("cpu --target ice40", "invalid choice: 'ice40'"),
        ("cpu --period 5", "need --target sky130"),
        ("cpu --target sky130 --period nan", "'nan' is not a number"),
        ("cpu --target sky130 --period soon", "'soon' is not a number"),
        ("cpu --target sky130 --liberty absent.lib", "cannot read absent.lib"),
    ],
)
def test_bad_usage_gets_one_line(words, message):
    with pytest.raises(InputError, match=message) as caught:
        run(*words.split())
    assert "\n" not in str(caught.value)


@pytest.mark.regress
@pytest.mark.parametrize(
    ("block", "config", "kge", "ns"),
    [
        ("aes-core", "compact", 45, 5.5),
        ("aes", "compact", 90, 6.5),
        ("aes", "fast", 350, 6.5),
        ("hash", "compact", 106, 8),
        ("hash", "fast", 190, 8),
        ("rng", "compact", 63, 8),
        ("pubkey", "fast", 659, 10),
        ("pubkey", "compact", 135, 10),
        ("cpu", "fast", 90, 10),
        ("xcrypto", "fast", 60, 10),
        ("csram", "fast", 60, 10),
        ("tile", "compact", 660, 10),
        ("soc", "compact", 830, 10),
    ],
)
@pytest.mark.usefixtures("sky130_liberty")
def test_a_block_keeps_to_its_budget_on_sky130(block, config, kge, ns):
    figures = run(block, "--config", config, "--target", "sky130").data
    assert figures["kge"] <= kge
    assert figures["ns"] <= ns


@pytest.mark.regress
@pytest.mark.parametrize("target", ["ecp5", "xilinx"])
def test_the_core_maps_to_an_fpga_with_its_multiplier_in_dsps(target):
    figures = run("cpu", "--target", target).data
    assert figures["dsps"] == 4
    assert 0 < figures["luts"] < 10_000


@pytest.mark.regress
def test_the_computing_banks_array_maps_onto_block_ram():
    figures = run("csram").data
    assert figures["block_rams"] > 0
    assert figures["flip_flops"] < 2000
