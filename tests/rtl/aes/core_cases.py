"""The bare core computes AES and keeps the handshake of secworks' core."""

import random

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import FallingEdge
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes


def aes(key, block, encrypt=True):
    cipher = Cipher(algorithms.AES(key), modes.ECB())
    return (cipher.encryptor() if encrypt else cipher.decryptor()).update(block)


async def reset(dut):
    dut.init.value = 0
    dut.next.value = 0
    for level in (0, 1):
        dut.reset_n.value = level
        await FallingEdge(dut.clk)


async def start(dut):
    Clock(dut.clk, 10, "ns").start()
    await reset(dut)


async def command(dut, strobe):
    """Returns the cycles until `ready`. Meanwhile every input changes at random."""
    inputs = [dut.init, dut.next, dut.key, dut.keylen, dut.block, dut.encdec]
    strobe.value = 1
    await FallingEdge(dut.clk)
    cycles = 1
    while not dut.ready.value:
        assert not dut.result_valid.value
        assert cycles < 100
        for signal in inputs:
            signal.value = random.getrandbits(len(signal))
        await FallingEdge(dut.clk)
        cycles += 1
    dut.init.value = 0
    dut.next.value = 0
    return cycles


async def load(dut, key):
    dut.key.value = int.from_bytes(key + random.randbytes(32 - len(key)))
    dut.keylen.value = len(key) == 32
    return await command(dut, dut.init)


async def process(dut, block, encrypt=True):
    dut.block.value = int.from_bytes(block)
    dut.encdec.value = encrypt
    return await command(dut, dut.next)


def result(dut):
    return int(dut.result.value).to_bytes(16) if dut.result_valid.value else None


@cocotb.test
async def one_init_serves_both_directions_at_a_round_per_cycle(dut):
    await start(dut)
    for _ in range(20):
        key = random.randbytes(random.choice([16, 32]))
        rounds = 6 + len(key) // 4
        assert await load(dut, key) == rounds + 2
        assert result(dut) is None
        for _ in range(5):
            block, encrypt = random.randbytes(16), random.choice([False, True])
            assert await process(dut, block, encrypt) == rounds + 1
            for _ in range(random.randrange(3)):
                await FallingEdge(dut.clk)
            assert result(dut) == aes(key, block, encrypt)


@cocotb.test
async def reset_forgets_the_key(dut):
    await start(dut)
    await load(dut, random.randbytes(32))
    await process(dut, bytes(16))
    await reset(dut)
    assert all(key.value == 0 for key in dut.u_cipher.keys)
    assert await process(dut, bytes(16)) == 1
    assert (result(dut), dut.result.value) == (None, 0)
