"""`keytile keys`: a chip's persistent keys."""

import argparse

from keytile import keyfiles, lattice_files
from keytile.chip.store import StoredKey
from keytile.cli import arguments as common
from keytile.cli import keygen, keyrefs
from keytile.cli.command import Commands, Outcome, add_command, add_group
from keytile.cli.devices import open_device
from keytile.curves import Curve
from keytile.device import lattice, pubkey
from keytile.device.device import Key
from keytile.errors import InputError
from keytile.lattices import ParameterSet

Kind = Curve | ParameterSet | tuple[str, int]


def register(commands: Commands) -> None:
    """Adds the command."""
    actions = add_group(commands, "keys", "Manage a chip's persistent keys")
    add_command(actions, "list", "List them", _list, device=True)
    generate = add_command(actions, "generate", "Make one inside the chip", _generate, device=True)
    take = add_command(actions, "import", "Take one from a key file", _import, device=True)
    for parser in (generate, take):
        kinds = common.one_of(keygen.CHOICES, keygen.NAMES)
        parser.add_argument("kind", metavar="ALG", type=kinds, help=keygen.NAMES)
        parser.add_argument("name", metavar="NAME")
        parser.add_argument(
            "--agree", action="store_true", help="a curve's key is for ECDH, not ECDSA"
        )
        parser.add_argument(
            "--exportable", action="store_true", help="it, and secrets from it, may leave in clear"
        )
    take.add_argument("file", metavar="FILE", help="as `keytile keygen` writes it")
    delete = add_command(actions, "delete", "Remove one", _delete, device=True)
    delete.add_argument("name", metavar="NAME")


def _list(arguments: argparse.Namespace) -> Outcome:
    store = common.store(arguments)
    keys, errors = [], []
    for name in store:
        try:
            keys.append(store[name])
        except InputError as error:
            errors.append(str(error))
    width = max((len(key.name) for key in keys), default=0)
    lines = (f"{key.name:{width}}  {_describe(key)}" for key in keys)
    data = {
        k.name: {"purpose": k.purpose, "bytes": k.size, "exportable": k.exportable} for k in keys
    }
    status = InputError.exit_status if errors else 0
    return Outcome("\n".join(lines), {"keys": data}, status, "; ".join(errors))


def _describe(key: StoredKey) -> str:
    return f"{key.purpose}, {key.size} bytes, {'exportable' if key.exportable else 'protected'}"


def _generate(arguments: argparse.Namespace) -> Outcome:
    kind, purpose, exportable = arguments.kind, _purpose(arguments), arguments.exportable
    with open_device(arguments) as device:
        if isinstance(kind, tuple):
            return _keep(arguments, device.generate_key(purpose, kind[1], exportable))
        generate = pubkey.generate if isinstance(kind, Curve) else lattice.generate
        return _keep(arguments, generate(device, purpose, exportable))


def _import(arguments: argparse.Namespace) -> Outcome:
    kind, purpose = arguments.kind, _purpose(arguments)
    if isinstance(kind, tuple):
        secret = common.read_hex_key(arguments.file)
        if purpose != "hmac" and len(secret) != kind[1]:
            raise InputError(f"that takes a key of {kind[1]} bytes; this one has {len(secret)}")
    else:
        private = keyrefs.read_private(arguments, arguments.file)
        if private.kind != kind:
            raise InputError(
                f"{arguments.file} has a key of {private.kind.title}, not {kind.title}"
            )
        if not isinstance(private.secret, bytes) or not private.secret:
            raise InputError("only a file's private key or seed can be imported")
        secret = private.secret
    with open_device(arguments) as device:
        return _keep(arguments, device.import_key(purpose, secret, arguments.exportable))


def _purpose(arguments: argparse.Namespace) -> str:
    """Also refuses a name that is taken, before any work."""
    common.store(arguments).check_free(arguments.name)
    kind: Kind = arguments.kind
    if arguments.agree and not (isinstance(kind, Curve) and kind.agreement):
        raise InputError("--agree is for a curve that has key agreement")
    if isinstance(kind, Curve):
        return kind.agreement if arguments.agree else kind.signing or kind.agreement
    return kind[0] if isinstance(kind, tuple) else kind.name


def _keep(arguments: argparse.Namespace, key: Key) -> Outcome:
    kind: Kind = arguments.kind
    public, store = b"", common.store(arguments)
    if isinstance(kind, Curve):
        public = keyfiles.public_pem(kind, pubkey.public_key(key).point)
    elif not isinstance(kind, tuple):
        public = lattice_files.public_pem(kind, lattice.public_key(key).data)
    store.put(arguments.name, key, public)
    data = {"purpose": key.purpose, "cycles": key.device.cycles}
    if not public:
        return Outcome(data=data)
    path = store.public_file(arguments.name)
    return Outcome(f"Its public key is in {path}", data | {"public": str(path)})


def _delete(arguments: argparse.Namespace) -> Outcome:
    common.store(arguments).delete(arguments.name)
    return Outcome()
