"""`keytile random`, `keytile assess`, and the seed of `keytile run`."""

import random

import pytest

from keytile.assessment import samples
from keytile.errors import InputError

PROGRAM = """
#include <stdio.h>
#include "keytile.h"
#include "kt_soc.h"
int main(void) {
  unsigned long long word;
  if (kt_random(KT_TILE, &word, sizeof word)) return 1;
  printf("%llx", word);
}
"""

PACKED = random.Random(1).randbytes(4096)
BITS = bytes(byte >> bit & 1 for byte in PACKED for bit in range(8))
TEXT = "".join(map(str, BITS))


@pytest.mark.parametrize("options", [[], ["--raw"]])
def test_random_writes_fresh_private_bytes(keytile, tmp_path, options):
    assert keytile.json("random", 33, "out", *options)["simulated"]
    written, piped = (tmp_path / "out").read_bytes(), keytile("random", 33, "-", *options).stdout
    assert len(written) == len(piped) == 33
    assert written != piped
    assert (tmp_path / "out").stat().st_mode & 0o777 == 0o600


def test_only_run_takes_a_seed(keytile, tmp_path):
    (tmp_path / "word.c").write_text(PROGRAM)
    first, again, free = (
        keytile("run", "word.c", *seed).stdout for seed in [["--seed", 5]] * 2 + [[]]
    )
    assert first == again != free
    assert "64 bits" in keytile.error("run", "word.c", "--seed", 1 << 64)
    for command in (
        "random 1 out",
        "keygen aes-128 out",
        "encrypt aes-128-gcm word.c out --key 00",
    ):
        assert "--seed" in keytile.error(*command.split(), "--seed", 5)


@pytest.mark.parametrize(
    ("form", "content"),
    [
        (None, PACKED),
        ("packed-msb", int(TEXT, 2).to_bytes(len(PACKED))),
        ("bytes", BITS),
        ("text", ("\ufeff" + ",\r\n".join(TEXT)).encode()),
        ("hex", PACKED.hex(" ").upper().encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_format_gives_the_same_samples(form, content):
    assert samples.read(content, form, "file") == BITS


def test_a_long_file_of_hex_may_be_cut_anywhere(monkeypatch):
    monkeypatch.setattr(samples, "MOST", len(BITS))
    assert samples.read(PACKED.hex().encode() + b"abc", "hex", "file") == BITS


@pytest.mark.parametrize(
    ("form", "content", "cause"),
    [
        (None, BITS, "one sample to a byte"),
        (None, TEXT.encode(), "seems to be text"),
        (None, TEXT.encode("utf-16"), "seems to be text"),
        (None, b"", "has 0 samples"),
        ("bytes", BITS + b"\2", "sample 32,769 of"),
        ("hex", b"abc", "not whole bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_doubtful_file_is_refused(form, content, cause):
    with pytest.raises(InputError, match=cause):
        samples.read(content, form, "file")


class TestWithTheAssessExtra:
    @pytest.fixture(autouse=True)
    def _libraries(self):
        pytest.importorskip("keytile.assessment.battery")

    def test_a_good_file_passes_every_test_and_gets_a_plot(self, keytile, tmp_path):
        (tmp_path / "good").write_bytes(random.Random(4).randbytes(125_000))
        result = keytile.json("assess", "good", "--plot", "good.png")
        assert None not in result["p_values"].values()
        assert result["min_entropy"] > 0.75
        assert (tmp_path / "good.png").read_bytes().startswith(b"\x89PNG")

    @pytest.mark.parametrize(
        "content",
        [bytes(4096), bytes(a | b for a, b in zip(PACKED, PACKED[::-1], strict=True))],
        ids=["stuck", "biased"],
    )
    def test_a_broken_source_fails(self, keytile, tmp_path, content):
        (tmp_path / "bad").write_bytes(content)
        failures = keytile.json("assess", "bad", status=1)["failures"]
        assert {"chi-square", "Kolmogorov-Smirnov", "frequency", "min-entropy"} <= set(failures)
