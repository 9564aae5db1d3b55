"""Each of XCrypto's instructions does what formal/xcrypto says. `-k xc.padd` proves one."""

import pytest

from keytile.xcrypto.encodings import CLASSES, INSTRUCTIONS
from support import proofs

TOP = "kt_xcrypto_checks"
CHECKS = [*(each.mnemonic for each in INSTRUCTIONS), "the rest"]

# By class: the check that must fail, a module, some of its text, and new text.
MUTANTS = {
    "BASE": ("xc.st.w", "kt_xcrypto_issue", "return is_store(i) || i inside", "return i inside"),
    "RND": ("xc.rngsamp", "kt_xcrypto_issue", "good || i ==? Rngtest", "good || i ==? Rngsamp"),
    "MEM": (
        "xc.scatter.h",
        "kt_xcrypto_issue",
        "32'(offsets_i[16*index[0]+:16])",
        "32'(offsets_i[15:0])",
    ),
    "BIT": ("xc.ipbit", "kt_xcrypto_bits_pkg", "16 >> layer", "1 << layer"),
    "PACK": ("xc.padd", "kt_xcrypto_lanes_pkg", "32'h1111_1111", "32'h1111_0111"),
    "MP": ("xc.msub.3", "kt_xcrypto_execute", "{Madd3, Msub3} && c[0]", "{Madd3} && c[0]"),
    "AES": ("xc.aessub.encrot", "kt_xcrypto_execute", "rotate(bytes, 3)", "rotate(bytes, 1)"),
    "SHA3": ("xc.sha3.yx", "kt_xcrypto_issue", "(x + y << 1) + y", "(x + y << 1) + x"),
}
QUICK = ("xc.ld.bu", "xc.cmov.t", "PACK")


def each(name, values):
    marked = (pytest.param(v, marks=[] if v in QUICK else pytest.mark.regress) for v in values)
    return pytest.mark.parametrize(name, list(marked))


@each("check", CHECKS)
def test_the_check_holds(check, tmp_path):
    assert proofs.is_low(TOP, CHECKS.index(check), tmp_path, cycle=2)


def test_the_cycles_before_the_checks_begin_are_right(tmp_path):
    assert not proofs.rises(TOP, CHECKS.index("the rest"), tmp_path, cycles=2)


@each("name", CLASSES)
def test_a_mutant_in_the_class_is_caught(name, tmp_path):
    check, *mutant = MUTANTS[name]
    assert check in [instruction.mnemonic for instruction in CLASSES[name]]
    assert not proofs.is_low(TOP, CHECKS.index(check), tmp_path, cycle=2, mutant=mutant)
    assert proofs.rises(TOP, CHECKS.index(check), tmp_path, cycles=8, mutant=mutant)


@pytest.mark.regress
@pytest.mark.parametrize(
    ("carryless", "width"), [*((0, n) for n in (1, 2, 3)), *((1, n) for n in (1, 2, 3, 4, 5))]
)
def test_the_multiplier_is_right(carryless, width, tmp_path):
    """Integer products of 16 and 32 bits are beyond the solver. tests/rtl/xcrypto tries them."""
    assert proofs.is_low("kt_xcrypto_part_checks", 5 * carryless + width - 1, tmp_path)


@pytest.mark.regress
def test_inv_mix_columns_is_the_standards(tmp_path):
    assert proofs.is_low("kt_xcrypto_part_checks", 10, tmp_path)
