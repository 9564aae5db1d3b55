"""`keytile encrypt` and `keytile decrypt`."""

import argparse
from contextlib import ExitStack, closing
from functools import partial

from keytile import ciphers, files
from keytile.cli import arguments as common
from keytile.cli.command import Commands, Outcome, add_command
from keytile.cli.devices import open_device
from keytile.errors import InputError

_NAMES = "aes-{128,192,256}-{gcm,ccm,ctr,cbc,cfb,ofb,ecb} or aes-{128,256}-xts"


def register(commands: Commands) -> None:
    """Adds the commands."""
    for name, decrypt in (("encrypt", False), ("decrypt", True)):
        summary = f"{name.capitalize()} a file with AES"
        parser = add_command(commands, name, summary, partial(_crypt, decrypt=decrypt), device=True)
        parser.add_argument(
            "cipher", metavar="ALG", type=common.one_of(ciphers.CIPHERS, _NAMES), help=_NAMES
        )
        parser.add_argument("input", metavar="IN")
        parser.add_argument("output", metavar="OUT")
        common.add_key(parser)
        parser.add_argument(
            "--iv",
            metavar="HEX",
            type=common.hex_argument("--iv"),
            help="(default: a fresh one, which leads the ciphertext)",
        )
        aad = parser.add_mutually_exclusive_group()
        aad.add_argument(
            "--aad", metavar="HEX", type=common.hex_argument("--aad"), help="data to authenticate"
        )
        aad.add_argument("--aad-file", metavar="FILE", help="the same, as a file's bytes")
        parser.add_argument(
            "--tag-length", metavar="BYTES", type=common.count, help="GCM, CCM (default: 16)"
        )
        parser.add_argument("--no-pad", action="store_true", help="ECB, CBC: whole blocks only")
        parser.add_argument(
            "--sector-size", metavar="BYTES", type=common.count, help="XTS: work by sectors"
        )
        parser.add_argument(
            "--sector", metavar="N", type=common.count, help="the first one's number (default: 0)"
        )


def _crypt(arguments: argparse.Namespace, decrypt: bool) -> Outcome:
    cipher: ciphers.Cipher = arguments.cipher
    common.refuse_json_with_output(arguments, arguments.output)
    secret = common.read_key(
        arguments, arguments.input, arguments.aad_file, output=arguments.output
    )
    if len(secret) != cipher.key_bytes:
        raise InputError(
            f"{cipher} takes a key of {cipher.key_bytes} bytes; this one has {len(secret)}"
        )

    with ExitStack() as stack:
        aad = None
        if arguments.aad_file is not None:
            aad = stack.enter_context(files.open_source(arguments.aad_file))
        elif arguments.aad is not None:
            aad = stack.enter_context(files.source_of(arguments.aad, "--aad"))
        recipe = ciphers.Recipe(
            cipher,
            iv=arguments.iv,
            aad=aad,
            tag_length=arguments.tag_length,
            pad=not arguments.no_pad,
            sector_size=arguments.sector_size,
            sector=arguments.sector,
        )
        source = stack.enter_context(files.open_source(arguments.input, progress=True))
        output = stack.enter_context(files.open_output(arguments.output, private=decrypt))
        device = stack.enter_context(open_device(arguments))
        key = common.load(device, cipher.purpose, secret)
        pieces = (ciphers.decrypt if decrypt else ciphers.encrypt)(key, recipe, source)
        written = sum(map(output.write, stack.enter_context(closing(pieces))))
    return Outcome(data={"cycles": device.cycles, "bytes": written})
