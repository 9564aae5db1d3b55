"""An exported top's plain signals, and the member of a struct that each one stands for."""

from dataclasses import dataclass

from keytile.export.choice import Bus, Choice


@dataclass(frozen=True)
class Port:
    """A signal. One with no `member` goes to the port of its own name."""

    name: str
    is_output: bool
    width: int = 1
    member: str = ""
    type: str = ""
    """The member's, if that is an enum."""

    @property
    def range(self) -> str:
        """What its declaration has before the name."""
        return f"[{self.width - 1}:0] " if self.width > 1 else ""


Groups = dict[str, list[Port]]
"""Ports under their headings."""


def _in(name: str, width: int = 1, member: str = "", type: str = "") -> Port:
    return Port(name, False, width, member, type)


def _out(name: str, width: int = 1, member: str = "") -> Port:
    return Port(name, True, width, member)


_ADDRESS = {"addr": (16, "address"), "prot": (3, "prot"), "user": (1, "secure")}
_BURST = {"id": (8, "id"), **_ADDRESS, "addr": (32, "address")}
_BURST |= {"len": (8, "len"), "size": (3, "size"), "burst": (2, "burst")}
_RESP = "kt_axi_pkg::resp_e"


def _axi4_lite() -> list[Port]:
    def address(channel: str) -> list[Port]:
        return [
            _in(f"s_axi_{channel}valid", 1, f"lite_req.{channel}_valid"),
            _out(f"s_axi_{channel}ready", 1, f"lite_rsp.{channel}_ready"),
            *(
                _in(f"s_axi_{channel}{name}", width, f"lite_req.{channel}_{member}")
                for name, (width, member) in _ADDRESS.items()
            ),
        ]

    return [
        *address("aw"),
        _in("s_axi_wvalid", 1, "lite_req.w_valid"),
        _out("s_axi_wready", 1, "lite_rsp.w_ready"),
        _in("s_axi_wdata", 32, "lite_req.w_data"),
        _in("s_axi_wstrb", 4, "lite_req.w_strobe"),
        _out("s_axi_bvalid", 1, "lite_rsp.b_valid"),
        _in("s_axi_bready", 1, "lite_req.b_ready"),
        _out("s_axi_bresp", 2, "lite_rsp.b_resp"),
        *address("ar"),
        _out("s_axi_rvalid", 1, "lite_rsp.r_valid"),
        _in("s_axi_rready", 1, "lite_req.r_ready"),
        _out("s_axi_rdata", 32, "lite_rsp.r_data"),
        _out("s_axi_rresp", 2, "lite_rsp.r_resp"),
    ]


def _apb4() -> list[Port]:
    return [
        _in("s_apb_psel", 1, "apb_req.select"),
        _in("s_apb_penable", 1, "apb_req.enable"),
        _in("s_apb_pwrite", 1, "apb_req.write"),
        _in("s_apb_paddr", 16, "apb_req.address"),
        _in("s_apb_pprot", 3, "apb_req.prot"),
        _in("s_apb_pauser"),
        _in("s_apb_pwdata", 32, "apb_req.data"),
        _in("s_apb_pstrb", 4, "apb_req.strobe"),
        _out("s_apb_pready", 1, "apb_rsp.ready"),
        _out("s_apb_prdata", 32, "apb_rsp.data"),
        _out("s_apb_pslverr", 1, "apb_rsp.error"),
    ]


def _wishbone() -> list[Port]:
    inputs = {"cyc": 1, "stb": 1, "we": 1, "adr": 16, "sel": 4, "dat": 32, "tga": 2}
    return [
        *(_in(f"wb_{name}_i", width) for name, width in inputs.items()),
        *(_out(f"wb_{name}_o", width) for name, width in {"ack": 1, "err": 1, "dat": 32}.items()),
    ]


def _axi4() -> list[Port]:
    def address(channel: str, way: str) -> list[Port]:
        return [
            _out(f"m_axi_{channel}valid", 1, f"{way}_req.{channel}_valid"),
            _in(f"m_axi_{channel}ready", 1, f"{way}_rsp.{channel}_ready"),
            *(
                _out(f"m_axi_{channel}{name}", width, f"{way}_req.{channel}.{member}")
                for name, (width, member) in _BURST.items()
            ),
        ]

    return [
        *address("aw", "write"),
        _out("m_axi_wvalid", 1, "write_req.w_valid"),
        _in("m_axi_wready", 1, "write_rsp.w_ready"),
        _out("m_axi_wdata", 128, "write_req.w_data"),
        _out("m_axi_wstrb", 16, "write_req.w_strobe"),
        _out("m_axi_wlast", 1, "write_req.w_last"),
        _in("m_axi_bvalid", 1, "write_rsp.b_valid"),
        _out("m_axi_bready", 1, "write_req.b_ready"),
        _in("m_axi_bid", 8, "write_rsp.b_id"),
        _in("m_axi_bresp", 2, "write_rsp.b_resp", _RESP),
        *address("ar", "read"),
        _in("m_axi_rvalid", 1, "read_rsp.r_valid"),
        _out("m_axi_rready", 1, "read_req.r_ready"),
        _in("m_axi_rid", 8, "read_rsp.r_id"),
        _in("m_axi_rdata", 128, "read_rsp.r_data"),
        _in("m_axi_rresp", 2, "read_rsp.r_resp", _RESP),
        _in("m_axi_rlast", 1, "read_rsp.r_last"),
    ]


def _spi(name: str) -> list[Port]:
    return [
        _out(f"{name}_cs_no", 2, f"io_out.{name}.cs_n"),
        *(_out(f"{name}_{pin}_o", 1, f"io_out.{name}.{pin}") for pin in ("sck", "mosi")),
        _in(f"{name}_miso_i", 1, f"io_in.{name}_miso"),
    ]


_PINS = {
    "The UART": [_out("uart_tx_o"), _in("uart_rx_i"), _out("uart_rts_no")],
    "The flash, on bit 0 of its select. Its MOSI goes both ways": [
        *_spi("flash"),
        _out("flash_mosi_enable_o", 1, "io_out.flash_mosi_enable"),
        _in("flash_mosi_i", 1, "io_in.flash_mosi"),
    ],
    "The SPI controller": _spi("spi"),
    "From a host that is an SPI controller": [
        _in("target_cs_ni", 1, "io_in.target.cs_n"),
        *(_in(f"target_{pin}_i", 1, f"io_in.target.{pin}") for pin in ("sck", "mosi")),
        _out("target_miso_o", 1, "io_out.target_miso"),
    ],
    "I2C, which is open drain": [
        *(_in(f"i2c_{pin}_i", 1, f"io_in.i2c.{pin}") for pin in ("scl", "sda")),
        *(_out(f"i2c_{pin}_low_o", 1, f"io_out.i2c_low.{pin}") for pin in ("scl", "sda")),
    ],
    "GPIO and PWM": [
        _in("gpio_i", 16, "io_in.gpio"),
        _out("gpio_o", 16, "io_out.gpio"),
        _out("gpio_enable_o", 16, "io_out.gpio_enable"),
        _out("pwm_o", 4, "io_out.pwm"),
    ],
    "How the program ended": [
        _out("exited_o", 1, "outcome.exited"),
        _out("trapped_o", 1, "outcome.trapped"),
        _out("status_o", 8, "outcome.status"),
    ],
}

_LOADER = {
    "Until run_i rises, these write words on the core's bus: each for a cycle, then wait": [
        _in("run_i"),
        _in("load_valid_i"),
        _in("load_address_i", 32),
        _in("load_data_i", 32),
        _out("load_done_o", 1, "news.loaded.valid"),
        _out("load_error_o", 1, "news.loaded.error"),
    ],
}

_FOUNDRY = {
    "The OTP. A request is held until it is done, and a burn only sets bits": [
        _out("otp_valid_o", 1, "otp_req.valid"),
        _out("otp_burn_o", 1, "otp_req.burn"),
        _out("otp_word_o", 13, "otp_req.word"),
        _out("otp_data_o", 32, "otp_req.data"),
        _in("otp_done_i", 1, "otp_rsp.valid"),
        _in("otp_data_i", 32, "otp_rsp.data"),
    ],
    "The PUF, likewise": [
        _out("puf_valid_o", 1, "puf_req.valid"),
        _out("puf_challenge_o", 11, "puf_req.challenge"),
        _in("puf_done_i", 1, "puf_rsp.valid"),
        _in("puf_data_i", 32, "puf_rsp.data"),
    ],
}

_BUSES = {Bus.AXI4_LITE: _axi4_lite, Bus.APB4: _apb4, Bus.WISHBONE: _wishbone}


def groups(choice: Choice) -> Groups:
    """All the ports of a top."""
    served = "registers" if choice.is_tile else "mailbox"
    memory = "The DMA, whose inputs may be tied low" if choice.is_tile else "Host memory"
    found = {
        "Reset is asynchronous. Release it in step with the clock": [_in("clk_i"), _in("rst_ni")],
        f"The {served}: 64 KiB of byte addresses": _BUSES[choice.bus](),
        f"{memory}: an AXI4 manager": _axi4(),
        "The interrupt is a level, and panic is asynchronous": [
            _out("irq_o", choice.domains),
            _in("panic_i", choice.domains),
            _out("debug_o"),
        ],
    }
    if choice.is_tile:
        closing = "A full panic has closed the tile; no debugger, and no DRBG with a caller's seed"
        return found | {closing: [_out("closed_o"), _in("tests_closed_i")]}
    if choice.block == "soc":
        state = [_out("sleeping_o"), _in("tests_closed_i")]
        return found | _PINS | _LOADER | {"The domain's state": state}
    return found | _PINS | _FOUNDRY | {"An image runs, or all were refused": [_out("booted_o")]}


def listed(choice: Choice) -> list[Port]:
    """The same, without the headings."""
    return [port for group in groups(choice).values() for port in group]
