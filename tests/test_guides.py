"""Follows a guide from top to bottom, in a folder of its own.

A `c` listing names its file in its first line. A `text` block is part of the last output.
"""

import re

import pytest

from keytile.build.tree import ROOT
from support.shell import shell


@pytest.mark.parametrize("page", ["integration.md", "firmware.md"])
def test_every_command_and_listing_runs(page, tmp_path):
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.S | re.M)
    assert {kind for kind, _ in blocks} == {"c", "sh", "text"}
    unused, printed = set(), ""
    for kind, text in blocks:
        if kind == "c":
            name = re.match(r"// (\w+\.c)\n", text)[1]
            (tmp_path / name).write_text(text)
            unused.add(name)
        elif kind == "sh":
            printed = shell(text, tmp_path, seconds=900)
            unused -= set(text.split())
        else:
            assert text.strip() in printed
    assert not unused
