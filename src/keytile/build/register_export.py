"""Writes RTL, C, Markdown and JSON from SystemRDL."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from peakrdl_cheader.exporter import CHeaderExporter
from peakrdl_markdown import MarkdownExporter
from peakrdl_regblock import RegblockExporter
from peakrdl_regblock.cpuif import CpuifBase
from peakrdl_regblock.udps import ALL_UDPS
from systemrdl.compiler import RDLCompiler
from systemrdl.component import Addrmap
from systemrdl.node import AddrmapNode, FieldNode, RegNode
from systemrdl.rdltypes.user_enum import UserEnum, is_user_enum

Enums = Sequence[type[UserEnum]]


class RegisterBus(CpuifBase):  # type: ignore[misc]  # PeakRDL has no type hints.
    """Gives a register block the ports of `kt_reg_pkg`."""

    @property
    def port_declaration(self) -> str:
        return "input kt_reg_pkg::reg_req_t req_i,\noutput kt_reg_pkg::reg_rsp_t rsp_o"

    def get_implementation(self) -> str:
        return f"""\
assign cpuif_req = req_i.valid;
assign cpuif_req_is_wr = req_i.write;
assign cpuif_addr = {self.addr_width}'({{req_i.address[15:2], 2'b0}});
assign cpuif_wr_data = req_i.data;
assign cpuif_wr_biten = '1;
assign rsp_o.data = cpuif_rd_data;
assign rsp_o.error =
    cpuif_wr_err || cpuif_rd_err ? kt_codes_pkg::ErrorAddress : kt_codes_pkg::ErrorNone;"""


def export(hardware: Sequence[Path], firmware: Sequence[Path], folder: Path) -> None:
    """Fills `folder` with each address map's block, header and reference, and with every enum.

    The enums of `firmware` stay out of the RTL.
    """
    compiler = RDLCompiler()
    for extension in ALL_UDPS:
        compiler.register_udp(extension)
    types = _compile(compiler, hardware)
    (folder / "kt_codes_pkg.sv").write_text(_package(_enums(types)))

    for name in (name for name, kind in types.items() if isinstance(kind, Addrmap)):
        top = compiler.elaborate(name).top
        RegblockExporter().export(
            top,
            str(folder),
            cpuif_cls=RegisterBus,
            default_reset_activelow=True,
            default_reset_async=True,
            err_if_bad_addr=True,
            err_if_bad_rw=True,
            address_width=16,
        )
        (folder / f"{name}_map_pkg.sv").write_text(_map(top))
        CHeaderExporter().export(top, str(folder / f"{name}.h"))
        MarkdownExporter().export(top, str(folder / f"{name}.md"))

    enums = _enums(_compile(compiler, firmware))
    (folder / "kt_codes.h").write_text(_header(enums))
    (folder / "codes.json").write_text(_json(enums))


def _compile(compiler: RDLCompiler, paths: Sequence[Path]) -> dict[str, Any]:
    """Returns every type that these files and the ones before them define."""
    for path in paths:
        compiler.compile_file(str(path))
    return {name: kind for name, (kind, _) in compiler.namespace.type_ns_stack[0].items()}


def _enums(types: dict[str, Any]) -> Enums:
    return [kind for kind in types.values() if is_user_enum(kind)]


def _package(enums: Enums) -> str:
    lines = ["package kt_codes_pkg;"]
    for enum in enums:
        width = max(1, *(member.value.bit_length() for member in enum))
        lines.append(f"  typedef enum logic [{width - 1}:0] {{")
        names = ((_camel(f"{enum.type_name}_{m.name}"), m.value) for m in enum)
        lines.append(",\n".join(f"    {name} = {value}" for name, value in names))
        lines.append(f"  }} {enum.type_name}_e;")
        lines.append(f"  localparam int unsigned {_camel(enum.type_name)}Count = {len(enum)};")
    return "\n".join([*lines, "endpackage", ""])


def _map(top: AddrmapNode) -> str:
    """For RTL that uses the registers: each one's offset, and each field's lowest bit."""
    lines = [f"package {top.inst_name}_map_pkg;"]
    for node in top.descendants(unroll=True):
        name = _camel(node.get_rel_path(top, hier_separator="_", array_suffix="{index}"))
        if isinstance(node, RegNode):
            lines.append(f"  localparam logic [15:0] {name} = {node.absolute_address};")
        elif isinstance(node, FieldNode):
            lines.append(f"  localparam int unsigned {name}Bit = {node.low};")
    return "\n".join([*lines, "endpackage", ""])


def _camel(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def _header(enums: Enums) -> str:
    lines = ["#pragma once"]
    for enum in enums:
        prefix = f"KT_{enum.type_name.upper()}"
        lines.append("typedef enum {")
        lines += [f"  {prefix}_{m.name.upper()} = {m.value},  // {m.rdl_desc}" for m in enum]
        lines.append(f"}} kt_{enum.type_name}_t;")
        texts = ", ".join(f"[{m.value}] = {json.dumps(m.rdl_desc)}" for m in enum)
        lines.append(f"#define {prefix}_DESCRIPTIONS {{{texts}}}")
    return "\n".join([*lines, ""])


def _json(enums: Enums) -> str:
    return json.dumps({e.type_name: {m.name: [m.value, m.rdl_desc] for m in e} for e in enums})
