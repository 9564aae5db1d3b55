import pytest

from keytile.microcode.assembler.language import (
    AssemblyError,
    Variable,
    constant,
    loop,
    record,
    require,
    select,
)
from keytile.microcode.assembler.link import link
from keytile.microcode.assembler.machine import Op


def assemble(function):
    return link([record(function)]).words


def test_a_sum_that_could_overflow_a_row_does_not_assemble():
    def program():
        x = constant("p")
        for _ in range(6):
            x += x

    with pytest.raises(AssemblyError, match="64 times the modulus"):
        assemble(program)


def test_a_variable_that_grows_in_a_loop_does_not_assemble():
    def program():
        x = Variable(constant("p"))
        with loop():
            x.set(x + constant("p"))

    with pytest.raises(AssemblyError, match="a variable may grow"):
        assemble(program)


def test_a_flag_cannot_outlive_the_next_test():
    def program():
        x = constant("p")
        odd, _ = x.bit(0), x.bit(1)
        select(odd, x, -x)

    with pytest.raises(AssemblyError, match="replaced"):
        assemble(program)


def test_python_cannot_branch_on_a_flag():
    with pytest.raises(AssemblyError, match="only the engine"):
        assemble(lambda: 1 if constant("p") < 1 else 0)


def test_an_independent_product_fills_a_gap_and_an_unused_one_is_dropped():
    def program():
        x, y = constant("p"), constant("n")
        square = x * x
        _ = square * y
        require(square * square < y * y, "fault")

    first, second, third = (word for word in assemble(program) if word.op is Op.MULTIPLY)
    assert third.a == first.d != second.a
