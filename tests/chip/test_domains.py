"""Several domains: two on `compact` in every run, and five on `fast` in the regression."""

import pytest
from elftools.elf.elffile import ELFFile

from keytile import reference
from keytile.build import firmware
from keytile.chip.subsystem import Subsystem
from keytile.config import Config
from keytile.device import aes, vault
from keytile.device.simulator import CODE_BASE
from keytile.errors import CheckError, DeviceError, InputError

SECRET, JUMP_TO_ITSELF, ILLEGAL = bytes(range(16)), b"\x01\xa0", b"\0\0"


def serves(device):
    with device.import_key("aes_ecb", SECRET) as key:
        return aes.encrypt(key, SECRET) == reference.aes("ecb", SECRET, SECRET)


def ram(subsystem, domain, path):
    return subsystem.simulator.ram(f"subsystem.g_domain[{domain}].soc.{path}")


def spoil(subsystem, domain, function, instruction):
    with firmware.built_in(["service"]).open("rb") as file:
        (symbol,) = ELFFile(file).get_section_by_name(".symtab").get_symbol_by_name(function)
    ram(subsystem, domain, "code.ram")[symbol["st_value"] - CODE_BASE :][:2] = instruction


FAULTS = {
    "hang": lambda subsystem, domain: spoil(subsystem, domain, "handler_of", JUMP_TO_ITSELF),
    "trap": lambda subsystem, domain: spoil(subsystem, domain, "key_import", ILLEGAL),
    "panic": lambda subsystem, domain: subsystem.simulator.panic(1 << domain),
}


@pytest.mark.parametrize(
    ("size", "domains", "faults"),
    [
        (Config.COMPACT, 2, [(0, "hang"), (1, "panic")]),
        pytest.param(
            Config.FAST,
            5,
            [(3, "hang"), (1, "panic"), (4, "trap"), (0, "trap")],
            marks=pytest.mark.regress,
        ),
    ],
)
def test_every_domain_serves_and_the_rest_go_on_when_one_fails(factory, size, domains, faults):
    with Subsystem(factory.state, size, domains) as subsystem:
        subsystem.boot().check()
        devices = dict(enumerate(map(subsystem.device, range(domains))))
        with devices[0].import_key("aes_ecb", SECRET) as key:
            wrapped = vault.wrap(vault.storage_key(devices[0]), key)
        for device in devices.values():
            key = vault.unwrap(vault.storage_key(device), wrapped)
            assert aes.encrypt(key, SECRET) == reference.aes("ecb", SECRET, SECRET)
        with pytest.raises(InputError, match="no such operation"):
            devices[1].service.call("image_confirm")

        for domain, fault in faults:
            assert SECRET in bytes(ram(subsystem, domain, "tile.keys.ram"))
            FAULTS[fault](subsystem, domain)
            for device in (devices.pop(domain), subsystem.device(domain)):
                with pytest.raises(DeviceError, match=f"domain {domain} is fenced off"):
                    serves(device)
            subsystem.simulator.run(1000)
            assert not any(ram(subsystem, domain, "tile.keys.ram"))
            assert subsystem.running() == list(devices)
            assert all(map(serves, devices.values()))


def test_a_panic_counts_while_a_domains_clock_rests(factory):
    with Subsystem(factory.state, Config.COMPACT, 2) as subsystem:
        subsystem.simulator.run(100)
        subsystem.simulator.panic(1 << 1)
        with pytest.raises(CheckError):
            subsystem.boot().check()
        assert not any(ram(subsystem, 1, "tile.keys.ram"))


def test_the_host_can_give_the_domains_no_order(factory):
    with Subsystem(factory.state) as subsystem, pytest.raises(DeviceError, match="refused"):
        subsystem.simulator.apb_write(0x700C, b"\xff" * 4)


def test_a_request_during_the_boot_waits_and_a_trap_fences_a_domain_off(factory):
    with Subsystem(factory.state) as subsystem:
        assert serves(subsystem.device())
        FAULTS["trap"](subsystem, 0)
        with pytest.raises(DeviceError, match="fenced off: trap: illegal instruction"):
            serves(subsystem.device())
