"""Writes the instruction set, the parameter sets and the programs as `kt_lattice_rom_pkg`."""

from collections.abc import Iterator, Sequence
from dataclasses import Field, fields, is_dataclass
from enum import Enum
from typing import Any

from keytile.lattices import DSAS, KEMS, Kem, ParameterSet
from keytile.microcode import systemverilog as sv
from keytile.microcode.lattice import machine
from keytile.microcode.lattice.language import Program
from keytile.microcode.lattice.machine import Instruction, Poly, Set
from keytile.microcode.lattice.ml_dsa import MlDsa
from keytile.microcode.lattice.ml_kem import MlKem

LEVELS = (0, 1, 2, 2)  # The ROM's two lowest address bits choose among a scheme's three sets.


def package() -> str:
    """The SystemVerilog source.

    A scheme's three programs differ only in their numbers. Interleaved, they cost little more than
    one.
    """
    schemes: dict[str, Sequence[Program]] = {
        "kem": [MlKem(kem) for kem in KEMS],
        "dsa": [MlDsa(dsa) for dsa in DSAS],
    }
    words: list[str] = []
    constants = {
        "BufferBytes": machine.BUFFER_BYTES,
        "WorkSlots": machine.WORK_SLOTS,
        "InboxSlots": machine.INBOX_SLOTS,
        "HintsAt": machine.HINTS,
    }
    for scheme, programs in schemes.items():
        origin = len(words) // len(LEVELS)
        labels = programs[0].labels
        assert all(program.labels == labels for program in programs)
        for name in filter(str.isidentifier, labels):
            constants[sv.camel(f"entry_{scheme}_{name}")] = origin + labels[name]
        for variants in zip(*(program.link(origin) for program in programs), strict=True):
            words += [_literal(variants[level]) for level in LEVELS]

    enums = dict.fromkeys(
        field.type for field in (*fields(Poly), *fields(Instruction)) if _is_enum(field.type)
    )
    sets = [_literal(traits(scheme[level])) for scheme in (KEMS, DSAS) for level in LEVELS]
    lines = [
        "// Assembled from keytile.microcode.lattice.",
        "package kt_lattice_rom_pkg;",
        *(f"localparam int unsigned {name} = {value};" for name, value in constants.items()),
        *(sv.enum(_name(kind), _members(kind)) for kind in enums),
        *(_struct(kind) for kind in (Poly, Instruction, Set)),
        sv.array("set_t Sets", sets),
        sv.array("logic [$bits(instruction_t)-1:0] Program", words),
        "endpackage",
    ]
    return "".join(f"{line}\n" for line in lines)


def traits(chosen: ParameterSet) -> Set:
    """A parameter set's entry in the ROM."""
    sizes = {f.name: getattr(chosen, f.name) for f in fields(Set) if f.name.endswith("_bytes")}
    if isinstance(chosen, Kem):
        return Set(kem=True, k=chosen.k, l=chosen.k, **sizes)
    narrow = chosen.gamma2 == (chosen.q - 1) // 88
    return Set(k=chosen.k, l=chosen.l, narrow=narrow, tau=chosen.tau, omega=chosen.omega, **sizes)


def _literal(record: Instruction | Set) -> str:
    return f"{_size(type(record))}'b{encode(record)}"


def _is_enum(kind: Any) -> bool:
    return issubclass(kind, Enum)


def _name(kind: Any) -> str:
    return str(kind.__name__.lower())


def _members(kind: Any) -> list[str]:
    return [member.name for member in kind]


def _width(field: Field[Any]) -> int:
    if is_dataclass(field.type):
        return _size(field.type)
    return sv.bits(len(_members(field.type))) if _is_enum(field.type) else field.metadata["bits"]


def _size(kind: Any) -> int:
    return sum(map(_width, fields(kind)))


def _struct(kind: Any) -> str:
    def declarations() -> Iterator[str]:
        for field in fields(kind):
            if field.type is int:
                yield f"logic [{_width(field) - 1}:0] {field.name};"
            else:
                yield f"{_name(field.type)}_{'e' if _is_enum(field.type) else 't'} {field.name};"

    return f"typedef struct packed {{{' '.join(declarations())}}} {_name(kind)}_t;"


def encode(record: Instruction | Poly | Set) -> str:
    """In binary, with the fields apart."""
    parts = []
    for field in fields(record):
        value = getattr(record, field.name)
        if isinstance(value, Poly):
            parts.append(encode(value))
            continue
        number = _members(field.type).index(value.name) if isinstance(value, Enum) else value
        assert 0 <= number < 1 << _width(field), f"{field.name} does not fit in {record}"
        parts.append(f"{number:0{_width(field)}b}")
    return "_".join(parts)
