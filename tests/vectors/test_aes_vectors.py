import gzip
import json

import pytest

from keytile import reference
from keytile.vectors import runner
from support.vectors import PACKAGED, acvp

AES = PACKAGED / "ciphers" / "AES"
FILES = [
    *(path for mode in ("ECB", "CBC", "OFB", "CTR", "GCM") for path in (AES / mode).iterdir()),
    *AES.glob("CFB/CFB128*"),
    *AES.glob("CCM/*[0-9].*"),
    *AES.glob("XTS/*/*"),
    *PACKAGED.glob("CMAC/*aes*"),
]
SAMPLE = (AES / "ECB" / "ECBGFSbox128.rsp").read_text()


def test_a_sample_of_every_file_passes(device):
    score = runner.Score()
    for path in sorted(FILES):
        check, vectors = runner.load(path)
        before = score.passed
        for vector in vectors[:: len(vectors) // 5 + 1]:
            score.run(device, check, vector)
        assert score.passed > before, path
    assert score.failures == []


@pytest.mark.regress
@pytest.mark.parametrize("source", ["packaged", "acvp"])
def test_every_vector_passes(keytile, config, source):
    result = keytile.json(
        "kat", *(acvp("*AES*") if source == "acvp" else FILES), "--config", config
    )
    assert result["passed"] > 10_000
    assert list(result["reasons"]) == ["a length that is not whole bytes"]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", " \n\n"),
        str.upper,
        str.lower,
    ],
)
def test_a_file_may_be_saved_in_many_ways(keytile, tmp_path, save):
    (tmp_path / "renamed.rsp").write_text(save(SAMPLE))
    assert keytile.json("kat", tmp_path)["passed"] == 14


def test_a_wrong_answer_fails_and_is_located(keytile, tmp_path):
    (tmp_path / "a.rsp").write_text(SAMPLE.replace("0336763e", "1336763e", 1))
    result = keytile.json("kat", "a.rsp", status=1)
    assert (result["passed"], result["failures"]) == (13, ["a.rsp:10: the result differs"])


def test_a_good_tag_that_must_fail_is_a_failure(keytile, tmp_path):
    first = (AES / "GCM" / "gcmDecrypt128.rsp").read_text().split("Count = 1")[0]
    (tmp_path / "a.rsp").write_text(first + "FAIL\n")
    assert keytile.json("kat", "a.rsp", status=1)["failed"] == 1


def test_running_nothing_is_a_failure(keytile, tmp_path):
    assert keytile.json("kat", tmp_path, status=1)["error"].endswith("there is no vector file")
    (tmp_path / "CBCMMT128.rsp").touch()
    assert "a file with no vectors" in keytile.json("kat", tmp_path, status=1)["error"]
    assert keytile.json("kat", AES / "CFB" / "CFB8MMT128.rsp", status=1)["skipped"] == 20


def test_a_damaged_file_is_named(keytile, tmp_path):
    (tmp_path / "cut.rsp").write_text(SAMPLE[: SAMPLE.index("CIPHERTEXT")])
    (tmp_path / "wide.rsp").write_text(SAMPLE, encoding="utf-16")
    (tmp_path / "cut.json.gz").write_bytes(gzip.compress(b"{}")[:-3])
    assert "cut.rsp:10 has no ct" in keytile.error("kat", "cut.rsp")
    assert "not ASCII or UTF-8" in keytile.error("kat", "wide.rsp")
    assert "damaged" in keytile.error("kat", "cut.json.gz")
    assert "No such file" in keytile.error("kat", "absent")


def test_a_monte_carlo_prompt_is_joined_with_its_answers(keytile, tmp_path):
    key, iv, first = bytes(range(16)), bytes(16), b"a Monte Carlo PT"
    blocks = [first, iv]  # AESAVS 6.4.2: each plaintext is the ciphertext before the last.
    for j in range(1000):
        blocks.append(reference.aes("cbc", key, blocks[j], blocks[j + 1]))
    result = {"key": key.hex(), "iv": iv.hex(), "pt": first.hex(), "ct": blocks[-1].hex()}

    def write(name, group, test):
        groups = [{"tgId": 1, **group, "tests": [{"tcId": 1, **test}]}]
        document = {"algorithm": "ACVP-AES-CBC", "testGroups": groups}
        (tmp_path / name).write_bytes(gzip.compress(json.dumps(document).encode()))

    write("prompt.json.gz", {"testType": "MCT", "direction": "encrypt"}, {})
    write("expectedResults.json.gz", {}, {"resultsArray": [result]})
    assert keytile.json("kat", tmp_path)["passed"] == 1
    write("expectedResults.json.gz", {}, {"resultsArray": [result | {"ct": blocks[-2].hex()}]})
    assert keytile.json("kat", tmp_path, status=1)["failed"] == 1
