"""The whole program."""

from keytile.microcode.assembler.language import Routine, record
from keytile.microcode.program import ed25519, sec1, x25519


def entries() -> list[Routine]:
    """The routines that kt_pubkey_decoder can start."""
    return [record(entry) for module in (sec1, x25519, ed25519) for entry in module.ENTRIES]
