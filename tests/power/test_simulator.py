"""The gate-level simulator, on designs whose energy can be worked out by hand."""

from dataclasses import replace
from random import Random

import pytest
from flows import tiny_library as tiny
from power import toy

from keytile.errors import CheckError, DeviceError, InputError
from keytile.flows import sky130
from keytile.flows.sizing import PORT_LOAD
from keytile.power.cells import Cells
from keytile.power.circuit import UNITS_PER_PJ
from keytile.power.simulator import Simulator

LANES = 64
INTERNAL = (tiny.RISE_ENERGY + tiny.FALL_ENERGY) / 2
PIN, PORT = (load * tiny.VOLTS**2 / 2 for load in (tiny.CAPACITANCE, PORT_LOAD))

# Busy for two cycles. A gated flip-flop takes bit 0 of the options at the start, and an inverter
# follows it. Two more inverters make a ring.
NETLIST = """module by_hand ();
  input [0:0] clk_i;
  input [0:0] rst_ni;
  input [0:0] start_i;
  input [252:0] command_i;
  input [0:0] in_valid_i;
  input [139:0] in_i;
  input [0:0] out_ready_i;
  tiny__dfxtp_1 g0 (.CLK(clk_i[0]), .D(start_i[0]), .Q(first));
  tiny__dlclkp_1 g1 (.CLK(clk_i[0]), .GATE(start_i[0]), .GCLK(gated));
  tiny__inv_1 g2 (.A(taken), .Y(inverse));
  tiny__dfxtp_1 g3 (.CLK(gated), .D(command_i[252]), .Q(taken));
  tiny__inv_1 g4 (.A(there), .Y(back));
  tiny__inv_1 g5 (.A(back), .Y(there));
  assign in_ready_o[0] = 1'b0;
  assign out_valid_o[0] = 1'b0;
  assign out_o[0] = inverse;
  assign done_o[0] = first;
  assign error_o[0] = 1'b0;
  assign busy_o[0] = first;
endmodule
"""


def test_each_cycles_energy_is_what_the_library_says(tiny_liberty, tmp_path):
    netlist = tmp_path / "netlist.v"
    netlist.write_text(NETLIST)
    simulator = Simulator(netlist, 10, tiny_liberty)
    zero, one = simulator.run([toy.Job("none", bit, {}) for bit in (0, 1)])

    clock, start, gated = 2 * 2 * PIN, 2 * PIN, 2 * (INTERNAL + PIN)
    first, taken, inverse = INTERNAL + 2 * PORT, INTERNAL + PIN, INTERNAL + PORT
    always = [clock + start, clock + start + gated + first]
    with_a_one = [always[0] + PIN, always[1] + taken + inverse]
    assert [energy / UNITS_PER_PJ for energy in zero.energy] == pytest.approx(always)
    assert [energy / UNITS_PER_PJ for energy in one.energy] == pytest.approx(with_a_one)
    assert simulator.leakage_nw == 6 * tiny.LEAKAGE


def test_a_job_runs_alike_in_every_lane_and_batch(toy_simulator):
    random = Random(0)
    jobs = [toy.random_job(random) for _ in range(2 * LANES + 3)]
    traces = toy_simulator.run(jobs)
    assert toy_simulator.run(jobs[::-1]) == traces[::-1]
    assert toy_simulator.run(jobs[70:71]) == traces[70:71]
    assert len({sum(trace.energy) for trace in traces}) > LANES


def test_ram_is_counted_by_the_bit(toy_simulator):
    (trace,) = toy_simulator.run([toy.random_job(Random(0))])
    assert list(trace.ram_bits) == [0, 0, 128, 0, 128, 0]


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"outputs": {0: bytes(range(16))}}, CheckError, "wrong answer"),
        ({"outputs": {}}, CheckError, "wrong answer"),
        ({"options": 1}, CheckError, "the tag does not match"),
        ({"options": 2}, DeviceError, "did not finish"),
    ],
)
def test_one_bad_job_gives_no_figures(toy_simulator, change, error, message):
    good = toy.random_job(Random(0))
    with pytest.raises(error, match=message):
        toy_simulator.run([good, replace(good, **change), good], patience=50)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("1nW", "1uW", "leakage in nW"),
        ("nom_voltage : 2", "nom_voltage : high", "malformed"),
        ('"!A"', '"A^A&A"', "cannot be simulated"),
        ('"!A"', '"!Z"', "malformed"),
    ],
)
def test_a_library_that_would_mislead_is_refused(tmp_path, old, new, message):
    path = tmp_path / "odd.lib"
    path.write_text(tiny.text().replace(old, new))
    with pytest.raises(InputError, match=message):
        Cells(sky130.load(path))
