# Exports the tile, compiles its driver for a PicoRV32, and runs both with Icarus Verilog.
# It writes to the current folder: from an empty one, `make -f path/to/this/Makefile`.
HERE := $(dir $(lastword $(MAKEFILE_LIST)))
# For string.h and assert.h. Any C library will do.
LIBC := $(HERE)../../firmware/runtime
ZIG := python -m ziglang
CORE = $(shell python -c "import pythondata_cpu_picorv32 as core; print(core.data_location)")

.PHONY: run
run: tile program.hex
	iverilog -g2005 -s system -o system.vvp $(CORE)/picorv32.v tile/keytile_tile.v $(HERE)system.v
	vvp -n system.vvp

tile:
	keytile export tile $@ --bus wishbone --engines hash --config compact

program.hex: tile $(HERE)main.c
	$(ZIG) cc -target riscv32-freestanding-none -mcpu=generic_rv32+m+c -Os -ffunction-sections \
	  -nostdlib -Wl,--gc-sections -T $(HERE)link.ld -I$(LIBC)/include -Itile/driver \
	  $(HERE)main.c $(LIBC)/string.c tile/driver/*.c -o program.elf
	$(ZIG) objcopy -O binary program.elf program.bin
	od -An -v -tx4 program.bin >$@
