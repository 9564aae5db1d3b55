"""The mailbox and the service firmware, under requests that a host gets wrong."""

import struct

import pytest

from keytile import codes
from keytile.device import aes
from keytile.device.memory import NOTHING, Buffer
from keytile.device.simulator import CODE_BASE, DATA_BASE, HOST_BASE
from keytile.errors import DeviceError, InputError

MESSAGE, DOORBELL = 0x400, 0x004


def exchange(device, version, operation, repeats=1):
    device.simulator.apb_write(MESSAGE, struct.pack("<HHI88x", version, operation, repeats))
    device.simulator.apb_write(DOORBELL, b"\1\0\0\0")
    assert device.simulator.run(100_000).host_irq
    device.simulator.apb_read(0, 4)
    version, error = struct.unpack("<HH", device.simulator.apb_read(MESSAGE, 4))
    return version, codes.member("error", error)[0]


def test_a_reply_gives_the_version_and_names_what_is_wrong(fast):
    erase = codes.number("operation", "key_erase")
    assert exchange(fast, 2, erase) == (1, "version")
    assert exchange(fast, 1, 0) == (1, "unsupported")
    assert exchange(fast, 1, 0xFFFF) == (1, "unsupported")
    assert exchange(fast, 1, erase, repeats=0) == (1, "unsupported")
    assert exchange(fast, 1, erase) == (1, "none")


def test_the_host_cannot_touch_a_message_that_it_has_handed_over(fast):
    fast.simulator.apb_write(DOORBELL, b"\1\0\0\0")
    with pytest.raises(DeviceError, match="refused"):
        fast.simulator.apb_write(MESSAGE, b"late")
    with pytest.raises(DeviceError, match="refused"):
        fast.simulator.apb_read(MESSAGE, 4)
    assert b"late" not in bytes(fast.simulator.ram("soc.peripherals.mailbox.ram"))


@pytest.mark.parametrize(
    ("buffer", "repeats"),
    [
        (Buffer(DATA_BASE, 16), 1),
        (Buffer(CODE_BASE, 16), 1),
        (Buffer(HOST_BASE - 8, 16), 1),
        (Buffer(0xFFFF_FFF8, 16), 1),
        (Buffer(HOST_BASE, 16, stride=0xA000_0000), 2),
    ],
)
def test_a_buffer_outside_the_host_window_is_refused(fast, buffer, repeats):
    key = fast.import_key("aes_ecb", bytes(16))
    with pytest.raises(DeviceError, match="takes that access"):
        fast.service.call("aes_message", [key.handle], [NOTHING] * 2 + [buffer] * 2, repeats)


@pytest.mark.parametrize("bad", [2, 3])
def test_a_bus_error_ends_the_job_and_the_next_is_right(fast, bad):
    key = fast.import_key("aes_ecb", bytes(16))
    expected = aes.encrypt(key, bytes(16))
    buffers = [NOTHING, NOTHING, Buffer(HOST_BASE, 4096), Buffer(HOST_BASE, 4096)]
    buffers[bad] = Buffer(HOST_BASE + fast.memory.size - 100, 4096)
    with pytest.raises(DeviceError, match="bus error"):
        fast.service.call("aes_message", [key.handle], buffers)
    assert aes.encrypt(key, bytes(16)) == expected


def test_memory_that_the_core_finds_missing_fails_only_that_request(fast):
    key, missing = (
        fast.import_key("aes_ecb", bytes(16)),
        Buffer(HOST_BASE + fast.memory.size - 8, 16),
    )
    expected = aes.encrypt(key, bytes(16))
    for _ in range(20):
        with pytest.raises(DeviceError, match="bus error"):
            fast.service.call("key_import", [1], [missing])
        with pytest.raises(DeviceError, match="bus error"):
            fast.service.call("random", [1], [missing])
    assert aes.encrypt(key, bytes(16)) == expected
    assert len({fast.generate_key("hmac", 16).handle for _ in range(15)}) == 15


def test_an_output_that_is_too_short_is_refused(fast):
    key = fast.import_key("aes_ecb", bytes(16))
    buffers = [NOTHING, NOTHING, Buffer(HOST_BASE, 32), Buffer(HOST_BASE + 64, 16)]
    with pytest.raises(InputError, match="length"):
        fast.service.call("aes_message", [key.handle], buffers)


def test_a_closed_device_says_so(fast):
    fast.simulator.close()
    with pytest.raises(InputError, match="closed"):
        fast.import_key("aes_ecb", bytes(16))
