"""The source folders: inside the package in a wheel, beside `src` in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1]

RTL = ROOT / "rtl"
FIRMWARE = ROOT / "firmware"
SIM = ROOT / "sim"
