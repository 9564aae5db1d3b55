"""The protocol in frames: through a pseudo-terminal to the UART, and over SPI."""

import hashlib
import random

import pytest

from keytile import reference
from keytile.config import Config
from keytile.device import aes, hashes, serial_link
from keytile.device.device import Device, serving
from keytile.device.lines import SpiLine, pseudo_terminal
from keytile.device.memory import Buffer
from keytile.device.serial_link import END, SerialLink
from keytile.device.simulator import DATA_BASE, HOST_BASE
from keytile.errors import DeviceError, InputError

DATA = END + b"\xdb\xdc\xdb\xdd" + random.Random(1).randbytes(70_000)


class NoisyLine(SpiLine):
    """Damages about one frame in four, each way."""

    random = random.Random(1)
    damaged = 0

    def _damage(self, frame):
        if len(frame) < 16 or not frame.endswith(END) or self.random.random() > 0.25:
            return frame
        self.damaged += 1
        at = self.random.randrange(2, len(frame) - 2)
        return frame[:at] + self.random.choice([b"", b"\x55\x55"]) + frame[at + 1 :]

    def write(self, data):
        super().write(self._damage(data) if data.strip(END) else data)

    def read_until(self, expected):
        return self._damage(super().read_until(expected))


def test_commands_work_over_a_port(keytile, port, tmp_path):
    on_port = "--port", port()
    (tmp_path / "a").write_bytes(DATA)
    assert (
        keytile.json("hash", "sha256", "a", *on_port)["digests"]
        == keytile.json("hash", "sha256", "a")["digests"]
    )
    keytile("keygen", "aes-128", "key", *on_port)
    sealed = keytile(
        "encrypt", "aes-128-gcm", "-", "-", "--key-file", "key", *on_port, stdin=DATA[:3000]
    ).stdout
    assert (
        keytile("decrypt", "aes-128-gcm", "-", "-", "--key-file", "key", stdin=sealed).stdout
        == DATA[:3000]
    )


def test_a_host_finds_no_key_of_the_one_before(port):
    path = port()
    for closes in (False, True, True):
        device = Device(port=path)
        with pytest.raises(InputError, match="slot"):
            device.service.call("key_export", [0])
        for _ in range(16):
            device.import_key("hmac", b"secret", exportable=True)
        (device if closes else device.link).close()


def test_spi_carries_it_and_a_damaged_frame_neither_loses_nor_repeats_a_call(monkeypatch):
    monkeypatch.setattr(serial_link, "_WAITS", (20,) * 30)
    monkeypatch.setattr(serial_link, "_HELLO_WAITS", (20,) * 30)
    simulator = serving(Config.FAST)
    simulator.run()
    line = NoisyLine(simulator)
    with Device(link=SerialLink(line)) as device, hashes.Stream(device, "sha256") as stream:
        for at in range(0, 400, 40):
            stream.update(DATA[at : at + 40])
        assert stream.finalize() == hashlib.sha256(DATA[:400]).digest()
        key = device.import_key("aes_ecb", DATA[:16])
        assert aes.encrypt(key, DATA[:1040]) == reference.aes("ecb", DATA[:16], DATA[:1040])
        assert line.damaged > 10
        assert DATA[:16] not in bytes(simulator.memory(DATA_BASE))


def test_each_host_reaches_only_its_own_window(fast):
    fast.simulator.run()
    link = SerialLink(SpiLine(fast.simulator))
    window = link.window
    for address in (DATA_BASE, window.address - 1, window.address + window.size - 3, HOST_BASE):
        with pytest.raises(DeviceError, match="takes that access"):
            link.read(address, 4)
    for device, buffer in ((Device(link=link), Buffer(HOST_BASE, 16)), (fast, window.head(16))):
        with pytest.raises(DeviceError, match="takes that access"):
            device.service.call("random", [], [buffer])


def test_a_silent_port_is_given_up(monkeypatch):
    monkeypatch.setattr(serial_link, "_HELLO_WAITS", (0.1,))
    with pseudo_terminal() as (_, path), pytest.raises(DeviceError, match="no sound answer"):
        Device(port=path)
