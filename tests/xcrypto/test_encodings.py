import itertools
import random
import struct

import pytest

from keytile.build import firmware
from keytile.debug.disassembly import disassemble
from keytile.errors import BuildError
from keytile.xcrypto.encodings import INSTRUCTIONS
from rtl.cpu import bench


def test_no_word_is_two_of_the_72_instructions():
    assert len(INSTRUCTIONS) == 72
    for one, other in itertools.combinations(INSTRUCTIONS, 2):
        assert (one.match ^ other.match) & one.mask & other.mask


def test_the_assembler_takes_what_a_trace_shows():
    rng = random.Random(1)
    words = [each.match | rng.getrandbits(32) & ~each.mask for each in INSTRUCTIONS * 8]
    lines = {word: text for word in words if "?" not in (text := disassemble(word, 0))}
    assert {text.split()[0] for text in lines.values()} == {each.mnemonic for each in INSTRUCTIONS}
    code = bench.encode(["", '#include "kt_xcrypto.h"', *lines.values(), "ret"])
    assert struct.unpack_from(f"<{len(lines)}I", code) == tuple(lines)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("xc.ld.w c0, 1024, a0", "load_offset must be -1024 to 1023"),
        ("xc.ld.w a0, 0, a0", "crd must be c0, c1"),
        ("xc.madd.2 c1, c2, c3", "crdm must be c0, c2"),
        ("xc.ext c0, c1, 0, 0", "length must be 1 to 32"),
    ],
)
def test_an_operand_that_does_not_fit_is_refused(line, cause, tmp_path):
    (tmp_path / "main.S").write_text(f'#include "kt_xcrypto.h"\n.globl main\nmain: {line}\n')
    with pytest.raises(BuildError, match=cause):
        firmware.link([tmp_path / "main.S"], [], tmp_path / "main.elf")
