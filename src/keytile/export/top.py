"""The top module of an export: plain ports, any bus adapter, and the block."""

from keytile.export import ports
from keytile.export.choice import ENGINES, Bus, Choice
from keytile.export.ports import Port

_LITE = "kt_axi_pkg::lite_req_t lite_req;\nkt_axi_pkg::lite_rsp_t lite_rsp;"
_APB = "kt_apb_pkg::apb_req_t apb_req;\nkt_apb_pkg::apb_rsp_t apb_rsp;"
_MANAGER = "\n".join(
    f"kt_axi_pkg::{name}_t {name};" for name in ("read_req", "read_rsp", "write_req", "write_rsp")
)
_PINS = "kt_io_pkg::io_in_t io_in;\nkt_io_pkg::io_out_t io_out;\nkt_soc_pkg::outcome_t outcome;"

_TO_TILE = ".lite_req_o(lite_req), .lite_rsp_i(lite_rsp), .*"
_TO_MAILBOX = ".apb_req_o(apb_req), .apb_rsp_i(apb_rsp), .*"
_FROM_APB = ".apb_req_i(apb_req), .secure_i(s_apb_pauser), .apb_rsp_o(apb_rsp)"
_FROM_LITE = ".lite_req_i(lite_req), .lite_rsp_o(lite_rsp)"

_TILE_BUSES = {
    Bus.AXI4_LITE: _LITE,
    Bus.APB4: f"{_LITE}\n{_APB}\n\nkt_apb_to_axil adapter (\n    {_FROM_APB},\n    {_TO_TILE}\n);",
    Bus.WISHBONE: f"{_LITE}\n\nkt_wishbone_to_axil adapter ({_TO_TILE});",
}
_MAILBOX_BUSES = {
    Bus.AXI4_LITE: f"{_LITE}\n{_APB}\n\nkt_axil_to_apb adapter (\n    {_FROM_LITE},\n"
    f"    {_TO_MAILBOX}\n);",
    Bus.APB4: f"{_APB}\nlogic unused_secure;\n\nassign unused_secure = s_apb_pauser;",
    Bus.WISHBONE: f"{_APB}\nlogic unused_secure;\n\n"
    f"kt_wishbone_to_apb adapter (.secure_o(unused_secure), {_TO_MAILBOX});",
}

_TILE = """\
kt_reg_pkg::reg_rsp_t unused_direct_rsp;
kt_reg_pkg::view_t unused_view;
logic [1:0] unused_rng_open;
kt_axi_pkg::read_rsp_t unused_read_rsp[kt_codes_pkg::EngineCount];
kt_axi_pkg::write_rsp_t unused_write_rsp[kt_codes_pkg::EngineCount];

kt_tile #(.Fast(1'b{fast}), .Engines(8'b{engines:05b})) tile (
    .lite_req_i(lite_req), .lite_rsp_o(lite_rsp),
    .read_req_o(read_req), .read_rsp_i(read_rsp),
    .write_req_o(write_req), .write_rsp_i(write_rsp),
    .direct_req_i('0), .direct_rsp_o(unused_direct_rsp), .direct_view_o(unused_view),
    .rng_open_o(unused_rng_open),
    .port_read_req_i('{{default: '0}}), .port_read_rsp_o(unused_read_rsp),
    .port_write_req_i('{{default: '0}}), .port_write_rsp_o(unused_write_rsp),
    .*
);"""

_HOST = """\
    .host_apb_req_i(apb_req), .host_apb_rsp_o(apb_rsp), .host_irq_o(irq_o),
    .host_read_req_o(read_req), .host_read_rsp_i(read_rsp),
    .host_write_req_o(write_req), .host_write_rsp_i(write_rsp),
    .io_i(io_in), .io_o(io_out), .outcome_o(outcome),
    .*
);"""

_SOC = """\
kt_domain_pkg::orders_t orders;
kt_domain_pkg::news_t news;
kt_mem_pkg::mem_req_t load, unused_service_req;
logic [32:0] unused_news;

assign load = '{{valid: load_valid_i, address: load_address_i, data: load_data_i, default: '1}};
assign orders = '{{run: run_i, tests_closed: tests_closed_i, load: load, default: '0}};
assign unused_news = {{news.fenced, news.loaded.data}};

kt_soc #(.Fast(1'b{fast}), .Engines(8'b{engines:05b})) soc (
    .orders_i(orders), .news_o(news),
    .service_req_o(unused_service_req), .service_rsp_i(kt_domain_pkg::NoServiceBus),
"""

_SUBSYSTEM = """\
kt_subsystem_pkg::otp_req_t otp_req;
kt_subsystem_pkg::puf_req_t puf_req;
kt_subsystem_pkg::part_rsp_t otp_rsp, puf_rsp;

kt_subsystem #(.Fast(1'b{fast}), .Domains({domains})) subsystem (
    .otp_o(otp_req), .otp_i(otp_rsp), .puf_o(puf_req), .puf_i(puf_rsp),
"""


def text(choice: Choice) -> str:
    """The module, in SystemVerilog."""
    if choice.is_tile:
        parts = [_MANAGER, _TILE_BUSES[choice.bus], _TILE]
    else:
        block = _SOC if choice.block == "soc" else _SUBSYSTEM
        parts = [_MANAGER, _PINS, _MAILBOX_BUSES[choice.bus], block + _HOST]
    parts.append("\n".join(_assignment(port) for port in ports.listed(choice) if port.member))
    engines = sum(1 << ENGINES.index(name) for name in choice.engines)
    fast = choice.config.parameters["Fast"]
    body = "\n\n".join(parts).format(fast=fast, engines=engines, domains=choice.domains)
    declared = ",\n\n".join(
        f"    // {heading}.\n" + ",\n".join(map(_declaration, group))
        for heading, group in ports.groups(choice).items()
    )
    indented = "\n".join(f"  {line}".rstrip() for line in body.splitlines())
    return f"// {choice.command}\nmodule {choice.top} (\n{declared}\n);\n{indented}\nendmodule\n"


def _declaration(port: Port) -> str:
    return f"    {'output' if port.is_output else 'input '} logic {port.range:>8}{port.name}"


def _assignment(port: Port) -> str:
    if port.is_output:
        return f"assign {port.name} = {port.member};"
    value = f"{port.type}'({port.name})" if port.type else port.name
    return f"assign {port.member} = {value};"
