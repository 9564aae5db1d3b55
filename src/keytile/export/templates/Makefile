.PHONY: smoke smoke-plain lint

smoke:
	verilator --binary --quiet --top-module smoke --Mdir build -MAKEFLAGS OPT_FAST=-O0 \
	  waivers.vlt -f sim/files.f sim/smoke.v
	build/Vsmoke

smoke-plain:
	mkdir -p build
	iverilog -g2005 -o build/smoke.vvp $top.v sim/smoke.v
	vvp -n build/smoke.vvp

lint:
	verilator --lint-only --quiet -Wall --top-module $top waivers.vlt -f files.f
