# NOT RUN. LibreLane's own loader accepts this file, but no layout has been made from it.
#
# Export with `--technology asic` for it. Each RAM becomes flip-flops unless you put a macro in its
# place, and each clock gate is a latch and an AND unless you put your library's cell there.
meta:
  version: 2
  flow: Classic
DESIGN_NAME: $top
VERILOG_FILES: [dir::$top.v]
CLOCK_PORT: clk_i
CLOCK_PERIOD: $period
PNR_SDC_FILE: dir::$top.sdc
SIGNOFF_SDC_FILE: dir::$top.sdc

# The ring oscillators are loops on purpose.
SYNTH_KEEP_HIERARCHY_MODULES: [kt_ring_gate]
ERROR_ON_SYNTH_CHECKS: false
