"""Each proof holds, reaches its cover, and fails on a mutant."""

import pytest

from support import proofs

MUTANTS = {
    "kt_axil_port_proof": ("kt_axil_port", "r_valid_q && !lite_req_i.r_ready", "1'b0"),
    "kt_dma_proof": ("kt_dma_bursts", "5'd16 - 5'(first_o[3:0])", "5'd16"),
    "kt_axi_mux_proof": (
        "kt_axi_mux",
        "write_taken(write_req_o, write_rsp_i)",
        "write_rsp_i.aw_ready",
    ),
    "kt_data_port_proof": ("kt_data_port", " && read_q.owner == owner_i", ""),
    "kt_key_secrecy_proof": ("kt_key_port", " && entry.policy.exportable", ""),
    "kt_key_lock_proof": ("kt_key_port", "if (entry.locked) objection = ErrorPolicy;", ""),
    "kt_key_privilege_proof": (
        "kt_key_port",
        "SlotFull && entry.policy.owner > owner",
        "SlotFull && 1'b0",
    ),
    "kt_tile_privilege_proof": ("kt_holder", "caller >= holder_o", "1'b1"),
    "kt_panic_proof": ("kt_key_table", "state_q == SlotReserved || ", ""),
}
QUICK = ("kt_axil_port_proof",)

each_proof = pytest.mark.parametrize(
    "top", [pytest.param(top, marks=[] if top in QUICK else pytest.mark.regress) for top in MUTANTS]
)


def test_every_proof_has_a_mutant():
    assert {path.stem for path in proofs.FORMAL.glob("*.sv")} == MUTANTS.keys()


@pytest.mark.parametrize("top", MUTANTS)
def test_the_proof_holds(top, tmp_path):
    assert proofs.holds(top, tmp_path)


@each_proof
def test_its_cover_is_reached(top, tmp_path):
    assert proofs.is_covered(top, tmp_path)


@each_proof
def test_it_catches_a_mutant(top, tmp_path):
    assert proofs.catches(top, tmp_path, MUTANTS[top])
