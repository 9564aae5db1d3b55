"""The kernel's own self-tests on the driver, which `make test-linux` runs."""

import re
from collections import Counter

import pytest

from keytile import codes
from linux import guest

pytestmark = pytest.mark.linux

HASHES = ["sha224", "sha256", "sha384", "sha512", "sha3-224", "sha3-256", "sha3-384", "sha3-512"]
MODES = ["ecb", "cbc", "ctr", "xts", "gcm", "ccm"]
DRIVERS = [*HASHES, *(f"hmac-{name}" for name in HASHES), *(f"{mode}-aes" for mode in MODES)]
LEAST_JOBS = 500
"""Testmgr takes over twice as many for each algorithm."""


def untested(boot):
    """The drivers for which the tile saw too few jobs. A skipped self-test reads as passed."""
    jobs = Counter()
    for command, count in boot.jobs.items():
        purpose, _ = codes.member("purpose", command & 0x3F)
        if purpose in ("hash", "hmac"):
            name = codes.member("hash", command >> 16)[0].replace("_", "-")
            jobs[name if purpose == "hash" else f"hmac-{name}"] += count
        else:
            jobs[purpose.removeprefix("aes_") + "-aes"] += count
    return [name for name in DRIVERS if jobs[name] < LEAST_JOBS]


def failed(boot):
    """The drivers that the kernel does not list as having passed."""
    listing = boot.file("/proc/crypto")
    outcomes = dict(re.findall(r"driver +: (\S+)-keytile\n.*?selftest +: (\w+)", listing, re.S))
    return [name for name in DRIVERS if outcomes.get(name) != "passed"]


@pytest.fixture(scope="module")
def boot():
    boot = guest.boot()
    assert "init has finished" in boot.log, boot.log
    return boot


def test_the_kernels_self_tests_run_and_pass(boot):
    assert "alg: extra crypto tests enabled" in boot.log
    assert (failed(boot), untested(boot)) == ([], []), boot.log


def test_the_kernel_has_no_complaint(boot):
    pattern = r"WARNING|BUG|init failed|alg: (?!extra)|keytile \S+:|DMA-API: keytile"
    assert [line for line in boot.log.splitlines() if re.search(pattern, line)] == []


def test_jobs_end_by_interrupt(boot):
    (interrupts,) = re.findall(r"(\d+) +dummy .*keytile", boot.file("/proc/interrupts"))
    assert int(interrupts) >= sum(boot.jobs.values()) / 3  # Three engines may share one.


def test_requests_from_a_softirq_agree_with_the_generic_code(boot):
    assert "kt_softirq: 8 of 8 agree" in boot.log


def test_hwrng_gives_fresh_bytes(boot):
    first, second = map(bytes.fromhex, boot.file("/dev/hwrng").split())
    assert first != second
    assert len(set(first + second)) > 100


def test_skipped_self_tests_are_noticed():
    boot = guest.boot("cryptomgr.notests=1")
    assert (failed(boot), untested(boot)) == ([], DRIVERS)


def test_wrong_answers_are_noticed():
    boot = guest.boot(faulty=True)
    assert "init has finished" in boot.log
    assert failed(boot) == DRIVERS
