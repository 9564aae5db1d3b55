"""User mode and physical memory protection, as the privileged manual has them."""

import pytest

from rtl.cpu import bench

pytestmark = pytest.mark.usefixtures("each_form")

FETCH_FAULT, ILLEGAL, LOAD_MISALIGNED, LOAD_FAULT, STORE_FAULT = 1, 2, 4, 5, 7
USER_ECALL, MACHINE_ECALL, TIMER = 8, 11, 2**31 + 7
R, W, X, TOR, NA4, NAPOT, LOCKED = 1, 2, 4, 0x08, 0x10, 0x18, 0x80
MPP, MPRV, TW = 0x1800, 1 << 17, 1 << 21

AREA = bench.MEMORY_END - 0x1000
C_RET = 0x8082

# Reports the cause and the value, then goes on at s11 in machine mode.
HANDLER = f"""
    li t0, {MPRV}; csrc mstatus, t0
    csrr t0, mcause; report(t0); csrr t0, mtval; report(t0)
    jr s11
"""
USER_DONE, MACHINE_DONE = [USER_ECALL, 0], [MACHINE_ECALL, 0]


def write(csr, value):
    return f"li t0, {value}; csrw {csr}, t0\n"


def read(csr):
    return f"csrr t0, {csr}; report(t0)\n"


def napot(size, settings, index=0):
    """Makes a region of the first bytes of AREA."""
    address = write(f"pmpaddr{index}", AREA // 4 + size // 8 - 1)
    return f"{address} li t0, {(NAPOT | settings) << index % 4 * 8}; csrs pmpcfg{index // 4}, t0\n"


def as_machine(code):
    """Runs `code` up to its first trap, which is an ecall if it has none."""
    return f"la s11, 9f; {code}; ecall; 9:\n"


def as_user(code, status=0):
    return as_machine(f"la t0, 8f; csrw mepc, t0; {write('mstatus', status)} mret; 8: {code}")


def reports(code):
    return bench.run_with_stalls(bench.program(code, HANDLER))


def probe(run_as):
    """Loads from AREA, stores to it and calls it."""
    attempts = ["lw a0, 0(s0)", "sh zero, 2(s0)", "jalr s0"]
    return "".join(map(run_as, attempts))


FILL = f"li s0, {AREA}; li t0, {0xFFFF_0000 | C_RET}; sw t0, 0(s0); fence.i\n"


def outcomes(rights, done):
    faults = {R: LOAD_FAULT, W: STORE_FAULT, X: FETCH_FAULT}
    return [
        word
        for right, cause in faults.items()
        for word in (done if rights & right else [cause, AREA + 2 * (right == W)])
    ]


@pytest.mark.parametrize("rights", [0, R, R | W, X, R | X, R | W | X])
def test_user_mode_has_the_rights_of_its_region_and_a_denied_store_changes_nothing(rights):
    code = FILL + napot(32, rights) + probe(as_user) + "lhu t0, 2(s0); report(t0)"
    assert reports(code) == [*outcomes(rights, USER_DONE), 0 if rights & W else 0xFFFF]


@pytest.mark.parametrize("rights", [0, R, X, R | W | X])
def test_a_locked_region_binds_machine_mode(rights):
    code = FILL + napot(32, LOCKED | rights) + probe(as_machine)
    assert reports(code) == outcomes(rights, MACHINE_DONE)


def test_an_unlocked_region_leaves_machine_mode_free_even_before_a_locked_one():
    code = FILL + napot(32, 0) + napot(32, LOCKED, index=1) + probe(as_machine)
    assert reports(code) == outcomes(R | W | X, MACHINE_DONE)


def test_without_a_region_machine_mode_may_do_anything_and_user_mode_nothing():
    code = FILL + write("pmpcfg1", 0) + probe(as_machine)
    code += as_machine("csrw mepc, s0; csrw mstatus, zero; mret")
    assert reports(code) == [*outcomes(R | W | X, MACHINE_DONE), FETCH_FAULT, AREA]


def check_bounds(setup, size):
    addresses = [AREA - 1, AREA, AREA + size - 1, AREA + size]
    code = "".join(as_user(f"li a0, {address}; lb a0, 0(a0)") for address in addresses)
    inside = [LOAD_FAULT, AREA, LOAD_FAULT, AREA + size - 1]
    assert reports(setup + code) == [*USER_DONE, *inside, *USER_DONE]


@pytest.mark.parametrize("index", range(7))
def test_a_napot_region_ends_where_it_should(index):
    check_bounds(napot(32 << index, 0, index), 32 << index)


def test_a_tor_region_ends_where_it_should():
    setup = write("pmpaddr2", AREA // 4) + write("pmpaddr3", (AREA + 96) // 4)
    check_bounds(setup + write("pmpcfg0", TOR << 24), 96)


def test_the_first_tor_region_starts_at_zero():
    code = write("pmpaddr0", 0x1000) + write("pmpcfg0", TOR) + as_user("sw zero, 0(zero)")
    assert reports(code + as_user("report(zero)")) == [STORE_FAULT, 0, STORE_FAULT, 0x104]


def test_a_misaligned_access_is_that_before_it_is_denied():
    assert reports(FILL + napot(32, 0) + as_user("lw a0, 1(s0)")) == [LOAD_MISALIGNED, AREA + 1]


@pytest.mark.parametrize(
    ("half", "expected"), [(C_RET, USER_DONE), (0x0013, [FETCH_FAULT, AREA])], ids=["ends", "spans"]
)
def test_an_instruction_before_a_denied_region_faults_only_if_it_reaches_in(half, expected):
    code = f"li s0, {AREA - 2}; li t0, {half}; sh t0, 0(s0); {napot(32, 0)}"
    assert reports(code + as_user("jalr s0")) == expected


def test_a_new_region_binds_the_very_next_instruction():
    code = f"""
        la s0, 1f; srli t0, s0, 2; csrw pmpaddr0, t0; li t0, {LOCKED | NAPOT}; la s11, 2f
        j 3f; .balign 32; .skip 26; 3: csrw pmpcfg0, t0; c.nop
     1: j unexpected_trap; .balign 32
     2: report(s0)
    """
    cause, value, start = reports(code)
    assert (cause, value) == (FETCH_FAULT, start)


def test_a_lock_holds_its_region_and_the_address_below_a_tor():
    code = write("pmpcfg0", (LOCKED | TOR) << 8 | (LOCKED | NAPOT) << 24)
    code += write("pmpcfg0", R * 0x0101_0101) + read("pmpcfg0")
    code += "".join(write(f"pmpaddr{i}", 0x800) + read(f"pmpaddr{i}") for i in range(4))
    settings = int.from_bytes([R, LOCKED | TOR, R, LOCKED | NAPOT], "little")
    assert reports(code) == [settings, 0, 0, 0x800, 0b11]


def test_a_reserved_setting_becomes_a_legal_one():
    code = write("pmpcfg0", NA4 | W) + read("pmpcfg0") + write("mstatus", 0x800) + read("mstatus")
    assert reports(code) == [NAPOT, 0]


def test_mprv_lends_the_previous_mode_to_loads_and_stores_but_not_to_fetch():
    code = FILL + napot(32, 0)
    code += probe(lambda attempt: write("mstatus", MPRV) + as_machine(attempt))
    code += probe(lambda attempt: write("mstatus", MPRV | MPP) + as_machine(attempt))
    assert reports(code) == outcomes(X, MACHINE_DONE) + outcomes(R | W | X, MACHINE_DONE)


def test_a_return_to_user_mode_clears_mprv_and_a_trap_records_the_mode():
    memory = bench.program(as_user("nop", MPRV) + as_machine("nop"), read("mstatus") + "jr s11")
    assert bench.run_with_stalls(memory) == [0, MPP]


def test_the_ports_show_the_mode():
    modes = "lw a0, MODES(zero); report(a0); .rept 4; nop; .endr"
    code = f"{modes}; {as_user(modes)} {write('mstatus', MPRV)} {modes}"
    assert reports(code) == [0b11, 0b00, *USER_DONE, 0b10]


@pytest.mark.parametrize(
    "instruction",
    ["mret", "wfi", "csrr a0, mstatus", "csrw pmpcfg1, zero", "csrr a0, mcycle", "csrr a0, cycle"],
)
def test_a_privileged_instruction_is_illegal_in_user_mode(instruction):
    bits = int.from_bytes(bench.encode([instruction])[:4], "little")
    code = as_user(instruction, TW) + read("pmpcfg1")
    assert reports(code) == [ILLEGAL, bits, (NAPOT | R | W | X) << 24]


@pytest.mark.parametrize(
    ("enabled", "causes"), [(1, [USER_ECALL, ILLEGAL]), (4, [ILLEGAL, USER_ECALL])]
)
def test_mcounteren_opens_each_counter_to_user_mode(enabled, causes):
    reads = [as_user(f"csrr a0, {name}") for name in ("cycle", "instret", "cycleh", "instreth")]
    assert reports(write("mcounteren", enabled) + "".join(reads))[::2] == causes * 2


def test_user_mode_may_wait_and_cannot_mask_an_interrupt():
    code = write("mie", 1 << 7) + "li t0, 200; sw t0, ALARM(zero)\n" + as_user("wfi")
    assert reports(code) == [TIMER, 0]
