"""Joining LUTs by a slice's multiplexer changes no function."""

import copy
import itertools
import random

import pytest

from keytile.board.muxes import use_muxes

INPUTS = range(2, 8)
OUT = 20
SELECT = f"{0xCACA:016b}"  # C ? B : A


def lut(table, inputs, out):
    wires = {pin: [net] for pin, net in zip("ABCDZ", [*inputs, out], strict=True)}
    return {"type": "LUT4", "attributes": {}, "parameters": {"INIT": table}, "connections": wires}


def two_luts_and_a_choice(seed, outputs):
    draw = random.Random(seed)
    cells = {
        f"half{net}": lut(f"{draw.getrandbits(16):016b}", draw.sample([*INPUTS, "0", "1"], 4), net)
        for net in (10, 11)
    }
    cells["choice"] = lut(SELECT, [10, 11, draw.choice(INPUTS), "0"], OUT)
    return {"cells": cells, "ports": {"out": {"bits": outputs}}}


def answers(module):
    for levels in itertools.product((0, 1), repeat=len(INPUTS)):
        nets = {"0": 0, "1": 1, **dict(zip(INPUTS, levels, strict=True))}
        for cell in module["cells"].values():
            pins = {pin: nets.get(net) for pin, (net,) in cell["connections"].items()}
            if cell["type"] == "PFUMX":
                level = pins["ALUT"] if pins["C0"] else pins["BLUT"]
            else:
                row = sum(pins[pin] << i for i, pin in enumerate("ABCD"))
                level = int(cell["parameters"]["INIT"], 2) >> row & 1
            nets[cell["connections"]["Z"][0]] = level
        yield nets[OUT]


@pytest.mark.parametrize("seed", range(20))
def test_a_choice_between_two_luts_takes_no_third(seed):
    module = two_luts_and_a_choice(seed, [OUT])
    before = list(answers(module))
    use_muxes(module)
    assert module["cells"]["choice"]["type"] == "PFUMX"
    assert list(answers(module)) == before


def test_a_lut_with_another_reader_stays():
    module = two_luts_and_a_choice(0, [OUT, 10])
    before = copy.deepcopy(module)
    use_muxes(module)
    assert module == before
