"""`keytile random`."""

import argparse

from tqdm import tqdm

from keytile import files
from keytile.cli import arguments as common
from keytile.cli.command import Commands, Outcome, add_command
from keytile.cli.devices import open_device
from keytile.device import rng
from keytile.device.streams import sizes

_PIECE = 1 << 17
"""Bytes. Raw samples are consecutive within a piece, and SP 800-90B wants a million that are."""


def register(commands: Commands) -> None:
    """Adds the command."""
    parser = add_command(
        commands, "random", "Write random bytes from the DRBG", _random, device=True
    )
    parser.add_argument("size", metavar="BYTES", type=common.count)
    parser.add_argument("output", metavar="OUT")
    parser.add_argument(
        "--raw", action="store_true", help="the entropy source's samples, for `keytile assess`"
    )


def _random(arguments: argparse.Namespace) -> Outcome:
    common.refuse_json_with_output(arguments, arguments.output)
    draw = rng.raw_samples if arguments.raw else rng.random_bytes
    with (
        files.open_output(arguments.output, private=True) as output,
        open_device(arguments) as device,
        tqdm(
            total=arguments.size, unit="B", unit_scale=True, delay=1, leave=False, disable=None
        ) as bar,
    ):
        for size in sizes(arguments.size, _PIECE):
            bar.update(output.write(draw(device, size)))
        data = {"cycles": device.cycles, "bytes": arguments.size}
        return Outcome(data=data | {"simulated": rng.status(device).simulated})
