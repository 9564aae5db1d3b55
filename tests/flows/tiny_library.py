"""A Liberty library small enough to work out areas and delays by hand.

Every delay is a constant plus `RESISTANCE / strength` times the load, whatever the slew.
"""

GATE_DELAY, CLOCK_TO_OUTPUT, SETUP = 0.1, 0.3, 0.05  # ns
RESISTANCE, CAPACITANCE = 10, 0.002  # ns per pF; pF
GATE_EQUIVALENT = 3.7536
VOLTS, LEAKAGE, RISE_ENERGY, FALL_ENERGY = 2, 1000, 0.015, 0.005  # V; nW a cell; pJ an output

# For each family: its size in gate equivalents, its strengths, its inputs and its outputs.
LOGIC = {
    "buf": (1, [1, 4], "A", {"X": "A"}),
    "inv": (1, [1, 2], "A", {"Y": "!A"}),
    "nand2": (1, [1, 2], "A B", {"Y": "(!A) | (!B)"}),
    "nor2": (1, [1], "A B", {"Y": "(!A&!B)"}),
    "xor2": (2, [1], "A B", {"X": "(A&!B) | (!A&B)"}),
    "fa": (5, [1], "A B CIN", {"SUM": "A^B^CIN", "COUT": "(A&B) | (A&CIN) | (B&CIN)"}),
}
FLIP_FLOP_SIZE = 5

HEADER = """
library ("tiny") {
  delay_model : table_lookup;
  time_unit : "1ns";
  capacitive_load_unit (1, pf);
  input_threshold_pct_rise : 50; input_threshold_pct_fall : 50;
  output_threshold_pct_rise : 50; output_threshold_pct_fall : 50;
  slew_lower_threshold_pct_rise : 20; slew_lower_threshold_pct_fall : 20;
  slew_upper_threshold_pct_rise : 80; slew_upper_threshold_pct_fall : 80;
  lu_table_template ("delay") {
    variable_1 : input_net_transition;
    variable_2 : total_output_net_capacitance;
    index_1 ("0, 1");
    index_2 ("0, 1");
  }
"""


def text():
    cells = []
    for family, (size, strengths, inputs, outputs) in LOGIC.items():
        for strength in strengths:
            pins = [_input(name) for name in inputs.split()]
            timings = "".join(_timing(name, GATE_DELAY, strength) for name in inputs.split())
            pins += [_output(name, f'function : "{f}"; {timings}') for name, f in outputs.items()]
            cells.append(_cell(f"{family}_{strength}", size * strength, pins))

    clock = _input("CLK", 'clock : "true";')
    launch = _timing("CLK", CLOCK_TO_OUTPUT, 1, "timing_type : rising_edge;")
    register = [clock, _input("D", _SETUP_CHECK), _output("Q", f'function : "IQ"; {launch}')]
    state = 'ff ("IQ", "IQ_N") {{ clocked_on : "CLK"; next_state : "D"; {} }}'
    cells.append(_cell("dfxtp_1", FLIP_FLOP_SIZE, [state.format(""), *register]))
    cleared = [state.format('clear : "!RESET_B";'), _input("RESET_B"), *register]
    cells.append(_cell("dfrtp_1", FLIP_FLOP_SIZE + 1, cleared))
    preset = [state.format('preset : "!SET_B";'), _input("SET_B"), *register]
    cells.append(_cell("dfstp_1", FLIP_FLOP_SIZE + 1, preset))
    gated = _output("GCLK", _timing("CLK", GATE_DELAY, 1, "timing_sense : positive_unate;"))
    cells.append(_cell("dlclkp_1", FLIP_FLOP_SIZE, [clock, _input("GATE", _SETUP_CHECK), gated]))
    return HEADER + _POWER_UNITS + "\n".join(cells) + "\n}\n"


_POWER_UNITS = f'voltage_unit : "1V"; leakage_power_unit : "1nW"; nom_voltage : {VOLTS};\n'
_ENERGY = f"""internal_power () {{
  rise_power (scalar) {{ values ("{RISE_ENERGY}"); }}
  fall_power (scalar) {{ values ("{FALL_ENERGY}"); }}
}}"""
_SETUP_CHECK = f"""timing () {{
  related_pin : "CLK"; timing_type : setup_rising;
  rise_constraint (scalar) {{ values ("{SETUP}"); }}
  fall_constraint (scalar) {{ values ("{SETUP}"); }}
}}"""


def _cell(name, size, groups):
    costs = f"area : {size * GATE_EQUIVALENT}; cell_leakage_power : {LEAKAGE};"
    return f'cell ("tiny__{name}") {{ {costs}\n{"".join(groups)}}}'


def _input(name, more=""):
    return f'pin ("{name}") {{ direction : input; capacitance : {CAPACITANCE}; {more} }}\n'


def _output(name, more):
    return f'pin ("{name}") {{ direction : output; {more} {_ENERGY} }}\n'


def _timing(source, delay, strength, more=""):
    rows = {"cell_{}": f"{delay}, {delay + RESISTANCE / strength}", "{}_transition": "0.1, 0.1"}
    tables = "".join(
        f'{kind.format(edge)} ("delay") {{ index_1 ("0, 1"); index_2 ("0, 1"); '
        f'values ("{row}", "{row}"); }}\n'
        for kind, row in rows.items()
        for edge in ("rise", "fall")
    )
    return f'timing () {{ related_pin : "{source}"; {more}\n{tables}}}\n'
