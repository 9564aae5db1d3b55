"""Drives kt_tile_bench as software would, through other people's bus models."""

import logging
import random
from dataclasses import dataclass

from cocotb.clock import Clock
from cocotb.triggers import ClockCycles
from cocotbext.axi import AxiBus, AxiLiteBus, AxiLiteMaster, AxiMaster, AxiResp, AxiSlave

from keytile import codes

CAPABILITY, IRQ_PENDING, IRQ_ENABLE, ERROR_LOG, STATE, PANIC, UNSEAL, SEAL = range(0, 0x20, 4)
ENGINES, UNSEAL_VALUE, PURPOSES, PANIC_SLOTS, ONCE = 0x80, 0x84, 0x88, 0x90, 0x94
WINDOW, CLOCK = 0xA0, 0xC0
KEYS, AES, HASH, RNG, PUBKEY = range(0x100, 0x600, 0x100)
USER_WINDOW = 0x8000
STATUS, CONTROL, DATA_IN, DATA_OUT, POLICY, COMMAND, SLOTS, OPERANDS = (
    0,
    4,
    16,
    20,
    64,
    128,
    132,
    136,
)
KEY_IN, KEY_OUT = 0x84, 0x88
BUSY, IN_READY, OUT_VALID = 1 << 31, 1 << 8, 1 << 9
FIRST_UNSEAL_VALUE = 0x4B54494C

MEMORY_BYTES = 0x10000


class Refused(Exception):
    """An access got a bus error."""


def error_name(status):
    return codes.member("error", status & 31)[0]


@dataclass(frozen=True)
class InSlot:
    """An operand in a slot. As an output, it has the new key's size and policy."""

    slot: int
    token: bool = False
    size: int = 0
    purpose: str = "none"
    exportable: bool = False
    unseen: bool = False


class Memory:
    """What the DMA reaches. Beyond MEMORY_BYTES, the bus answers with errors."""

    def __init__(self):
        self.data = bytearray(MEMORY_BYTES)

    async def read(self, address, length):
        return bytes(self.data[i] for i in range(address, address + length))

    async def write(self, address, data):
        for i, byte in enumerate(data):
            self.data[address + i] = byte


class Tile:
    """The bench. `owner` says who makes the accesses."""

    def __init__(self, dut, seed=1):
        self.dut, self.rng, self.memory, self.owner = (
            dut,
            random.Random(seed),
            Memory(),
            "supervisor",
        )
        for name in (dut._name, "dma", "data"):
            logging.getLogger(f"cocotb.{name}").setLevel(logging.ERROR)
        Clock(dut.clk_i, 10, "ns").start()
        for signal in (dut.port_i, dut.secure_i, dut.panic_i, dut.apb_psel, dut.wb_cyc):
            signal.value = 0
        timing = {"clock": dut.clk_i, "reset": dut.rst_ni, "reset_active_level": False}
        self.lite = AxiLiteMaster(AxiLiteBus.from_prefix(dut, "axil"), **timing)
        self.dma = AxiSlave(AxiBus.from_entity(dut.dma), target=self.memory, **timing)
        self.port = AxiMaster(AxiBus.from_entity(dut.data), max_burst_len=5, **timing)

    async def reset(self, configure=True):
        self.owner = "supervisor"
        for level in (1, 0, 1):
            self.dut.rst_ni.value = level
            await ClockCycles(self.dut.clk_i, 3)
        await self.key_outcome()
        if configure:
            await self.write(UNSEAL, FIRST_UNSEAL_VALUE)
            await self.write(ENGINES, 0xFFFF)
            await self.window(0, 0, 2 * MEMORY_BYTES)
        return self

    def stall(self, share):
        """Makes every channel of every bus pause in about that share of the cycles."""
        for model in (self.lite, self.dma, self.port):
            channels = [getattr(model.write_if, f"{name}_channel") for name in ("aw", "w", "b")]
            for channel in [*channels, model.read_if.ar_channel, model.read_if.r_channel]:
                chance = share * 2 * self.rng.random()
                channel.set_pause_generator(iter(lambda p=chance: self.rng.random() < p, None))

    @property
    def _access(self):
        self.dut.secure_i.value = self.owner == "secure"
        return (USER_WINDOW, 0) if self.owner == "user" else (0, 1)

    async def write(self, address, value):
        window, prot = self._access
        if (await self.lite.write(window | address, value.to_bytes(4, "little"), prot)).resp:
            raise Refused(hex(address))

    async def read(self, address):
        window, prot = self._access
        response = await self.lite.read(window | address, 4, prot)
        if response.resp:
            assert response.data == bytes(4)
            raise Refused(hex(address))
        return int.from_bytes(response.data, "little")

    async def window(self, index, start, end, read=True, write=True, for_users=True):
        await self.write(WINDOW + 8 * index, start | read | write << 1 | for_users << 2)
        await self.write(WINDOW + 8 * index + 4, end - 1)

    async def log(self):
        """The log's error, owner, direction and address."""
        owner, self.owner = self.owner, "supervisor"
        entry, self.owner = await self.read(ERROR_LOG), owner
        who = codes.member("owner", entry >> 8 & 3)[0]
        return error_name(entry), who, "write" if entry >> 10 & 1 else "read", entry >> 16

    async def key_outcome(self):
        while (status := await self.read(KEYS + STATUS)) & 1 << 8:
            pass
        return error_name(status)

    async def key_command(self, action, slot, fields=0):
        await self.write(KEYS + COMMAND, codes.number("key_action", action) | slot << 4 | fields)

    async def act(self, action, slot):
        await self.key_command(action, slot)
        return await self.key_outcome()

    async def put_key(self, slot, purpose, secret, exportable=False, below=0, size=None):
        fields = codes.number("purpose", purpose) << 8 | exportable << 14 | below << 28
        await self.key_command("import", slot, fields | (size or len(secret)) << 16)
        for at in range(0, len(secret), 4):
            await self.write(KEYS + KEY_IN, int.from_bytes(secret[at : at + 4], "little"))
        return await self.key_outcome()

    def slot_bytes(self, slot):
        """What the key RAM really holds."""
        rows = self.dut.tile.keys.ram.rows
        return b"".join(int(rows[16 * slot + i].value).to_bytes(16, "little") for i in range(16))

    async def start(self, engine, purpose, inputs, outputs, key=None, options=0, path="dma"):
        """Starts a job, and returns where its outputs in memory will be.

        An input is bytes and an output a size. Either may be InSlot, or an address and a size.
        """
        places, slots, free = {}, 0, self.rng.randrange(0xF00, 0x1000)
        for index, operand in [*inputs.items(), *((6 + i, each) for i, each in outputs.items())]:
            if isinstance(operand, InSlot):
                address, size = 0, operand.size | (2 if operand.token else 1) << 30
                slots |= operand.slot << (8 if index >= 6 else 4 if operand.token else 0)
                slots |= codes.number("purpose", operand.purpose) << 16
                slots |= operand.exportable << 22 | operand.unseen << 23
            elif isinstance(operand, tuple):
                address, size = operand
            else:
                address, size = free + 16 * engine, operand if index >= 6 else len(operand)
                free += size + self.rng.randrange(20)
                if index < 6:
                    self.memory.data[address : address + size] = operand
            if index >= 6 and not isinstance(operand, InSlot):
                places[index - 6] = slice(address, address + size)
            await self.write(engine + OPERANDS + 8 * index, address)
            await self.write(engine + OPERANDS + 8 * index + 4, size)
        await self.write(engine + SLOTS, slots)
        command = codes.number("purpose", purpose) | codes.number("path", path) << 12
        await self.write(
            engine + COMMAND, command | options << 16 | (0 if key is None else 0x80 | key << 8)
        )
        return places

    async def outcome(self, engine):
        while (status := await self.read(engine + STATUS)) & BUSY:
            pass
        return error_name(status)

    async def run(self, engine, purpose, inputs, outputs, path="dma", **options):
        """Runs a job. Returns its error, and its outputs in memory joined."""
        places = await self.start(engine, purpose, inputs, outputs, path=path, **options)
        sources = [inputs[i] for i in sorted(inputs) if isinstance(inputs[i], bytes) and inputs[i]]
        sizes = [places[i].stop - places[i].start for i in sorted(places)]
        if path == "dma":
            error = await self.outcome(engine)
            return error, b"".join(self.memory.data[places[i]] for i in sorted(places))
        move = self._by_registers if path == "registers" else self._by_port
        output = await move(engine, sources, [size for size in sizes if size])
        return await self.outcome(engine), output

    async def _by_registers(self, engine, sources, sizes):
        beats = [data[at : at + 16] for data in sources for at in range(0, len(data), 16)]
        wanted, output = [min(size - at, 16) for size in sizes for at in range(0, size, 16)], b""
        while (status := await self.read(engine + STATUS)) & BUSY:
            if status & IN_READY:
                beat = beats.pop(0)
                for at in range(0, len(beat), 4):
                    word = beat[at : at + 4].ljust(4, b"\xee")
                    await self.write(engine + DATA_IN, int.from_bytes(word, "little"))
            if status & OUT_VALID:
                size = wanted.pop(0)
                words = [await self.read(engine + DATA_OUT) for _ in range(0, size, 4)]
                beat = b"".join(word.to_bytes(4, "little") for word in words)
                assert not any(beat[size:]), "bytes past the output's end must not show"
                output += beat[:size]
        return output

    async def _by_port(self, engine, sources, sizes):
        _, prot = self._access
        writes = [self.port.init_write(0, data, prot=prot) for data in sources]
        reads = [await self.port.read(0, size, prot=prot) for size in sizes]
        for write in writes:
            await write.wait()
        assert all(each.resp == AxiResp.OKAY for each in [*reads, *(w.data for w in writes)])
        return b"".join(read.data for read in reads)

    async def flushed(self):
        while await self.read(STATE) & 1 << 9:
            pass
