"""The benchmarks of the tightly coupled commands."""

from collections.abc import Iterator
from dataclasses import replace

from keytile import reference
from keytile.bench import aes, hashes, peers
from keytile.bench.rig import Rig, Row
from keytile.build import firmware
from keytile.build.tree import FIRMWARE
from keytile.device.program import run_program


def rows() -> Iterator[Row]:
    """The CryptoChip's figures, and the commands that it proposes."""
    by_driver = {row.name: row for row in (*aes.algorithms(), *hashes.algorithms())}

    def coupled(name: str, algorithm: str, size: int) -> Row:
        return replace(by_driver[algorithm], name=f"coupled-{name}", size=size, via="coupled")

    block = coupled("aes256-block", "aes256-ecb", 16)
    yield block
    yield coupled("aes256-decrypt-block", "aes256-ecb-decrypt", 16)
    yield coupled("aes256-4k", "aes256-ecb", 4096)
    yield coupled("sha3-256-4k", "sha3-256", 4096)
    yield Row("coupled-rng-1k", "1,024 words of the fast generator, into registers", _random)

    def speedup(rig: Rig, row: Row) -> float:
        return round(_tinyaes(row) / block.measure(rig, replace(block, config=row.config)), 1)

    workload = "One AES-256 block, TinyAES at -O2 over the coupled command"
    yield Row("coupled-aes256-speedup", workload, speedup, "ratio")


def _random(rig: Rig, row: Row) -> float:
    device = rig.device(row)
    before = device.cycles
    row.check(len(set(device.service.call("random_coupled"))), 2)
    return device.cycles - before


def _tinyaes(row: Row) -> int:
    secret, plaintext, output = row.data(32, "key"), row.data(16), bytearray()
    files = [*sorted(peers.tinyaes().glob("aes.[ch]")), FIRMWARE / "peers" / "tinyaes" / "main.c"]
    options = ["-DAES256=1", f"-DKEY={_c_list(secret)}", f"-DBLOCK={_c_list(plaintext)}"]
    run_program(firmware.cached(files, options), output.extend, row.config)
    ciphertext, cycles = output.decode().split()
    row.check(bytes.fromhex(ciphertext), reference.aes("ecb", secret, plaintext))
    return int(cycles)


def _c_list(data: bytes) -> str:
    return ",".join(map(str, data))
