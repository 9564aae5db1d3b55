import hashlib
import random
import struct
from collections import namedtuple
from dataclasses import replace

import pytest

from keytile.build.boot import first_stage
from keytile.chip import report
from keytile.chip.image import Image
from keytile.chip.report import Report
from keytile.chip.subsystem import State, Subsystem
from keytile.device.simulator import HOST_BASE
from keytile.errors import CheckError, DeviceError

STAGE = 0x1000

Ending = namedtuple("Ending", "boot text pins state cut_states")


def run(state, host=b"", cuts=()):
    """Boots and runs to the end, noting what a power cut at each of these cycles would leave."""
    with Subsystem(state) as subsystem:
        simulator, states = subsystem.simulator, []
        simulator.memory(HOST_BASE, len(host))[:] = host
        for cycle in cuts:
            simulator.run(cycle - simulator.run(0).cycles)
            states.append(subsystem.state)
        boot = subsystem.boot()
        while subsystem.running():
            simulator.run(2000)
        assert simulator.text(trapped=True) == b""
        return Ending(boot, simulator.text().decode(), simulator.run(0), subsystem.state, states)


def refusal(state):
    """Also checks that nothing ran, and that the host's requests fail."""
    with Subsystem(state) as subsystem:
        boot, simulator = subsystem.boot(), subsystem.simulator
        assert boot.slot is None
        with pytest.raises(DeviceError, match="fenced"):
            subsystem.device().generate_key("hmac", 16)
        assert (subsystem.running(), simulator.text()) == ([], b"")
        return boot.refusals[0]


def flipped(data, offset, bit=0):
    offset %= len(data)
    return data[:offset] + bytes([data[offset] ^ 1 << bit]) + data[offset + 1 :]


@pytest.mark.parametrize(
    ("offset", "expected"),
    [
        pytest.param(0, "format", id="magic"),
        pytest.param(5, "ecdsa", id="version"),
        pytest.param(15, "length", id="data length"),
        pytest.param(19, "length", id="code length"),
        pytest.param(20, "ecdsa", id="digest"),
        pytest.param(100, "signer", id="ECDSA key"),
        pytest.param(2772, "signer", id="ML-DSA key"),
        pytest.param(2773, "ecdsa", id="ECDSA signature"),
        pytest.param(7495, "ml_dsa", id="ML-DSA signature"),
        pytest.param(7496, "payload", id="data"),
        pytest.param(-1, "payload", id="code"),
    ],
)
def test_a_flipped_bit_in_an_image_is_refused(factory, offset, expected):
    image = flipped(bytes(factory.image("updater.c")), offset)
    assert refusal(factory.state.programmed(image)) == expected


def test_a_signed_length_that_does_not_fit_is_refused(factory):
    image = factory.sign(replace(factory.image("updater.c"), data_offset=2**32 - 4))
    assert refusal(factory.state.programmed(bytes(image))) == "length"


def test_another_signer_is_refused(factory, fast):
    keys = fast.generate_key("ecdsa_p384", 48), fast.generate_key("ml_dsa_87", 32)
    image = factory.image("updater.c").signed(*keys)
    assert refusal(factory.state.programmed(bytes(image))) == "signer"


def test_the_rom_refuses_another_chips_otp_a_changed_one_and_a_blank_one(factory):
    assert refusal(replace(factory.state, puf=State().puf)) == "first_stage"
    assert refusal(factory.with_otp(STAGE + 100, 1)) == "first_stage"
    assert refusal(factory.with_otp(0x108, 1)) == "first_stage"  # The signer's digest.
    assert refusal(factory.with_otp(0x103, 2)) == "otp"
    assert refusal(State()) == "blank"


def test_the_otp_has_no_first_stage_in_clear(factory):
    assert not any(first_stage()[at : at + 16] in factory.state.otp for at in range(0, 4096, 16))


def test_a_puf_whose_cells_lean_still_works_and_one_that_is_stuck_is_refused(factory):
    rng, image = random.Random(1), factory.image("updater.c")
    leaning = bytes(sum((rng.random() < 0.58) << bit for bit in range(8)) for _ in range(8192))
    for puf, expected in ((leaning, "none"), (bytes(8192), "puf")):
        with Subsystem(State(puf).programmed(bytes(image))) as subsystem:
            subsystem.order(image.signer, "production")
            assert subsystem.boot().refusals[0] == expected


def order(image):
    return b"next" + struct.pack("<I", len(bytes(image))) + bytes(image)


def test_an_older_image_is_refused_only_once_a_newer_has_worked(factory):
    old, new = (bytes(factory.image("updater.c", version)) for version in (1, 40))
    failed = run(factory.state.programmed(old, new), host=b"fail")
    assert (failed.boot.slot, failed.text) == (1, "version 40\n")
    assert run(failed.state).text == "version 1\n"

    worked = run(failed.state.programmed(old, new))
    assert worked.text == "version 40\n"
    assert refusal(worked.state.programmed(old)) == "rollback"


@pytest.mark.parametrize("count", [8, pytest.param(100, marks=pytest.mark.regress)])
def test_a_power_cut_at_any_point_of_an_update_leaves_a_chip_that_boots(factory, count):
    """The cuts fall in the writing of the new image, and in its first boot and confirmation."""
    old, new = (factory.image("updater.c", version) for version in (2, 3))
    rng, texts = random.Random(1), set()
    state = run(factory.state.programmed(bytes(old), bytes(factory.image("updater.c")))).state
    for host, share in ((order(new), 3 * count // 4), (b"", count // 4)):
        whole = run(state, host)
        cuts = sorted(rng.sample(range(whole.boot.cycles * bool(host), whole.pins.cycles), share))
        texts |= {run(cut).text for cut in run(state, host, cuts).cut_states}
        state = whole.state
    assert texts == {"version 2\n", "version 3\n"}


def test_an_image_cannot_reach_the_root_and_the_life_cycle_closes_tests(factory):
    image = factory.image("prying.c")
    with Subsystem(State().programmed(bytes(image))) as subsystem:
        subsystem.order(image.signer, "development")
        while not any(subsystem.state.otp[0x100:0x104]):
            subsystem.simulator.run()
        state = subsystem.state
    for expected, debug in (("done", True), ("the engine or the algorithm is switched off", False)):
        _, text, pins, state, _ = run(state)
        assert (text, pins.debug, pins.status) == (f"{expected}\n", debug, 0)
    assert refusal(state) == "retired"


def test_a_report_has_what_was_measured_and_holds_only_for_its_nonce_and_chip(factory):
    flash = factory.state.flash
    data, code = struct.unpack_from("<2I", flash, 12)
    image = Image.parse(flash[: 7496 + data + code], "flash")
    with Subsystem(factory.state) as subsystem:
        subsystem.boot().check()
        content = report.ask(subsystem.device(), b"fresh")
    checked = Report.check(content, b"fresh", None)
    measured = (first_stage(), flash[:2773], bytes(image.signer))
    assert [checked.stage, checked.image, checked.signer] == [
        hashlib.sha512(m).digest() for m in measured
    ]
    assert (checked.version, checked.life_cycle) == (1, "production")

    forgeries = [(flipped(content, at), b"fresh", None) for at in (8, 100, 350, 450, -1)]
    forgeries += [(content, b"stale", None), (content, b"fresh", flipped(checked.identity, 9))]
    for forgery in forgeries:
        with pytest.raises(CheckError):
            Report.check(*forgery)
