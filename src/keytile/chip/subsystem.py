"""The subsystem under power: a chip's state goes in, it boots, and its domains serve."""

import secrets
import struct
from dataclasses import dataclass, field
from typing import Self

from keytile import codes
from keytile.build.boot import first_stage
from keytile.chip.image import SLOT_BYTES, Signer
from keytile.chip.report import LIFE_CYCLES
from keytile.config import MOST_DOMAINS, Config
from keytile.device.device import Device
from keytile.device.mailbox import Mailbox
from keytile.device.memory import Buffer
from keytile.device.simulator import HOST_BASE, Simulator
from keytile.errors import CheckError, DeviceError, InputError

OTP_BYTES, PUF_BYTES, FLASH_BYTES = 32 * 1024, 8 * 1024, 2 * 1024 * 1024
SECTOR_BYTES = 4096

_BOOT, _DOMAINS, _BOOT_TIME = 0x7000, 0x7004, 0x7014
_MOST_BOOT_CYCLES = 20_000_000
_UPDATE_BYTES = 4 * SECTOR_BYTES


@dataclass(frozen=True)
class State:
    """All that a chip keeps without power. By default, a new one's."""

    puf: bytes = field(default_factory=lambda: secrets.token_bytes(PUF_BYTES), repr=False)
    """The way that each cell leans. It stands for the silicon, which nobody can read."""
    otp: bytes = field(default=bytes(OTP_BYTES), repr=False)
    flash: bytes = field(default=b"\xff" * FLASH_BYTES, repr=False)

    def programmed(self, *images: bytes) -> "State":
        """As a flash programmer would leave it, with these in its slots and nothing else."""
        if any(len(image) > SLOT_BYTES - SECTOR_BYTES for image in images):
            raise InputError("the image does not fit a slot of the flash")
        slots = b"".join(image.ljust(SLOT_BYTES, b"\xff") for image in images)
        return State(
            self.puf, self.otp, slots.ljust(2 * SLOT_BYTES, b"\xff") + self.flash[2 * SLOT_BYTES :]
        )


@dataclass(frozen=True)
class Boot:
    """How a boot ended. A refusal is a name from `keytile registers refusal`."""

    slot: int | None
    """Of the image that runs."""
    refusals: tuple[str, str]
    """By slot. One of the ROM's stands for both."""
    cycles: int

    @property
    def causes(self) -> str:
        """The refusals in words."""
        names = [name for name in dict.fromkeys(self.refusals) if name not in ("none", "empty")]
        return "; ".join(f"{codes.enums()['refusal'][n][1]} ({n})" for n in names or ["empty"])

    def check(self) -> None:
        """Raises `CheckError` if nothing runs."""
        if self.slot is None:
            raise CheckError(f"the chip did not boot: {self.causes}")


class Subsystem:
    """A chip in reset. A `with` block cuts its power at its end."""

    def __init__(self, state: State, config: Config = Config.FAST, domains: int = 1) -> None:
        if not 1 <= domains <= MOST_DOMAINS:
            raise InputError(f"a subsystem has 1 to {MOST_DOMAINS} domains")
        self.domains, self._puf = domains, state.puf
        self.simulator = Simulator(config, domains=domains)
        self.simulator.ram("puf.cells")[:] = state.puf
        self.simulator.ram("otp.fuses")[:] = state.otp
        self.simulator.flash()[:] = state.flash

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.simulator.close()

    @property
    def state(self) -> State:
        """What a power cut now would leave."""
        return State(
            self._puf, bytes(self.simulator.ram("otp.fuses")), bytes(self.simulator.flash())
        )

    def order(self, signer: Signer, life_cycle: str) -> None:
        """Leaves the factory's order in host memory, where the ROM of a blank chip looks."""
        stage = first_stage()
        order = struct.pack(
            "<4s2I2692s", b"KTP\1", LIFE_CYCLES[life_cycle], len(stage), bytes(signer)
        )
        self.simulator.memory(HOST_BASE, len(order + stage))[:] = order + stage

    def boot(self) -> Boot:
        """Runs until an image has started, or all is refused."""
        while True:
            status, *refusals, _ = self.simulator.apb_read(_BOOT, 4)
            phase = codes.member("boot_phase", status & 3)[0]
            if phase in ("running", "refused"):
                first, second = (codes.member("refusal", number)[0] for number in refusals)
                cycles = int.from_bytes(self.simulator.apb_read(_BOOT_TIME, 4), "little")
                return Boot(status >> 4 if phase == "running" else None, (first, second), cycles)
            if self.simulator.run().cycles > _MOST_BOOT_CYCLES:
                raise DeviceError(f"the boot did not end in {_MOST_BOOT_CYCLES:,} cycles")

    def running(self) -> list[int]:
        """The domains that have started, and are not fenced off."""
        _, started, fenced, _ = self.simulator.apb_read(_DOMAINS, 4)
        return [domain for domain in range(self.domains) if (started & ~fenced) >> domain & 1]

    def device(self, domain: int = 0) -> Device:
        """A domain's service, with a share of host memory. Closing it cuts the power."""
        if not 0 <= domain < self.domains:
            raise InputError(f"there is no domain {domain}")
        share = len(self.simulator.memory(HOST_BASE)) // self.domains // SECTOR_BYTES * SECTOR_BYTES
        self.simulator.send(b"")
        return Device(
            link=Mailbox(self.simulator, domain, Buffer(HOST_BASE + domain * share, share))
        )


def write_image(device: Device, image: bytes) -> None:
    """Has a master domain write the slot that it does not run from."""
    for offset in range(0, len(image), _UPDATE_BYTES):
        with device.memory as memory:
            part = memory.put(image[offset : offset + _UPDATE_BYTES])
            device.service.call("image_write", [offset], [part])


def confirm_image(device: Device) -> None:
    """Says that the running image works, so that no older one boots again."""
    device.service.call("image_confirm")
