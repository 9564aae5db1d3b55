"""The files that are made from XCrypto's table of encodings."""

import functools
from pathlib import Path

from keytile.build import cache


@functools.cache
def generated() -> Path:
    """The folder with the decoder's package and `kt_xcrypto.h`."""

    def build(folder: Path) -> None:
        from keytile.xcrypto import export  # A warm command never needs it.

        name = "kt_xcrypto_encodings_pkg"
        (folder / f"{name}.sv").write_text(export.package(name))
        (folder / "kt_xcrypto.h").write_text(export.header())

    source = sorted((Path(__file__).parents[1] / "xcrypto").glob("*.py"))
    return cache.cached("xcrypto", source, build)
