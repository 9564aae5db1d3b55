# A start for $top. Set the period and the ports' delays to your system's.
set period $period
create_clock -name clk -period $$period [get_ports clk_i]

set_input_delay -clock clk [expr {0.1 * $$period}] [get_ports {$inputs}]
set_output_delay -clock clk [expr {0.1 * $$period}] [all_outputs]

# These go through synchronizers.
set_false_path -from [get_ports {$asynchronous}]

# A ring oscillator is a loop on purpose. Synthesis must keep each kt_ring_gate, and no path through
# one can be timed. A tool that renames instances needs another pattern here.
set_false_path -through [get_pins -hierarchical {*u_gate/out_o}]
