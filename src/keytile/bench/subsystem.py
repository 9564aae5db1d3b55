"""The benchmarks of the subsystem. These count the whole chip's cycles, not a driver call's."""

from collections.abc import Iterator
from contextlib import contextmanager

from keytile import curves, reference
from keytile.bench.rig import Rig, Row
from keytile.build import firmware
from keytile.chip.image import ECDSA, ML_DSA, Image
from keytile.chip.subsystem import State, Subsystem, confirm_image
from keytile.device import lattice, pubkey, service
from keytile.device.device import Device
from keytile.device.mailbox import Mailbox

_SIGNATURES = 8
"""In each domain."""


def rows() -> Iterator[Row]:
    """Booting, and what five domains give."""
    workload = "From reset until the service starts, on one domain"
    yield Row("subsystem-boot", workload, _boot, tolerance=0.01)
    workload = "P-256 signatures per cycle through the mailboxes, five domains over one"
    yield Row("subsystem-five-domains", workload, _five_domains, "ratio", slow=True)


@contextmanager
def _chip(row: Row, domains: int) -> Iterator[Subsystem]:
    """A chip in reset, with the service installed and confirmed."""
    with Device(row.config) as device:
        keys = pubkey.generate(device, ECDSA), lattice.generate(device, ML_DSA)
        image = Image.build(device, firmware.built_in(["service"]), 1).signed(*keys)
    with Subsystem(State().programmed(bytes(image)), row.config) as factory:
        factory.order(image.signer, "production")
        factory.boot().check()
        confirm_image(factory.device())
        state = factory.state
    with Subsystem(state, row.config, domains) as subsystem:
        yield subsystem


def _boot(_: Rig, row: Row) -> float:
    with _chip(row, 1) as subsystem:
        boot = subsystem.boot()
        row.check(boot.slot, 0)
        return boot.cycles


def _five_domains(_: Rig, row: Row) -> float:
    with _chip(row, 5) as subsystem:
        subsystem.boot().check()
        devices = [subsystem.device(domain) for domain in range(5)]
        return round(5 * _signing_cycles(row, devices[:1]) / _signing_cycles(row, devices), 2)


def _signing_cycles(row: Row, devices: list[Device]) -> int:
    """One host keeps a request in each mailbox, and checks every signature."""
    digest, work = row.data(32), []
    for device in devices:
        key, memory = pubkey.generate(device, curves.P256.signing), device.memory
        point, buffers = pubkey.public_key(key).point, [memory.put(digest), memory.reserve(64)]
        assert isinstance(device.link, Mailbox)
        work.append(
            (device.link, service.request("pubkey_sign", [key.handle], buffers), point, buffers[1])
        )

    simulator = devices[0].simulator
    began = simulator.run(0).cycles
    for mailbox, request, *_ in work:
        mailbox.send(request)
    for left in reversed(range(_SIGNATURES)):
        for device, (mailbox, request, point, output) in zip(devices, work, strict=True):
            device.service.results(mailbox.receive())
            row.check(
                reference.accepts(curves.P256, point, digest, device.memory.get(output)), True
            )
            if left:
                mailbox.send(request)
    return simulator.run(0).cycles - began
