"""The declarations that the ROMs' packages are made of."""

from collections.abc import Sequence


def enum(kind: str, names: Sequence[str]) -> str:
    members = ", ".join(camel(f"{kind}_{name}") for name in names)
    return f"typedef enum logic [{bits(len(names)) - 1}:0] {{{members}}} {kind}_e;"


def array(declaration: str, items: Sequence[str]) -> str:
    return f"localparam {declaration}[{len(items)}] = '{{\n  " + ",\n  ".join(items) + "\n};"


def bits(count: int) -> int:
    """How many it takes to tell `count` things apart."""
    return (count - 1).bit_length()


def camel(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))
