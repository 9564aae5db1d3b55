import pytest

from keytile.vectors import runner
from support.vectors import PACKAGED, acvp

ASYMMETRIC = PACKAGED / "asymmetric"
FILES = [
    *ASYMMETRIC.glob("ECDSA/*/[KPSe]*"),
    *ASYMMETRIC.glob("ECDH/*.fax"),
    ASYMMETRIC / "EC" / "compressed_points.txt",
    ASYMMETRIC / "X25519" / "rfc7748.txt",
    ASYMMETRIC / "Ed25519" / "sign.input",
]
ALLOWED_SKIPS = {
    "a curve that the device does not have",
    "the randomized hashing of SP 800-106",
    "RFC 6979 with sha1, for which the device has no HMAC",
}


@pytest.mark.parametrize("path", sorted(FILES), ids=lambda path: f"{path.parent.name}/{path.name}")
def test_the_first_vectors_of_every_file_pass(fast, path):
    check, vectors = runner.load(path)
    score = runner.Score()
    for vector in vectors:
        score.run(fast, check, vector)
        if score.passed == 3:
            break
    assert (score.passed, score.failures) == (3, [])


@pytest.mark.regress
@pytest.mark.parametrize("source", ["packaged", "acvp"])
def test_every_vector_passes(keytile, config, source):
    paths = FILES
    if source == "acvp":
        paths = acvp("*ECDSA*")
        paths += (paths[0].parents[1] / "cavp").glob("ecccdh*")
    result = keytile.json("kat", *paths, "--config", config)
    assert result["passed"] > 500
    assert result["reasons"].keys() <= ALLOWED_SKIPS


def test_a_vector_with_the_wrong_verdict_fails(keytile, tmp_path):
    text = (ASYMMETRIC / "ECDSA" / "FIPS_186-3" / "PKV.rsp").read_text()
    (tmp_path / "a.rsp").write_text(text.replace("= P", "= F"))
    (tmp_path / "b.rsp").write_text(text.replace("= F", "= P"))
    assert keytile.json("kat", "a.rsp", status=1)["failed"] == 12
    assert keytile.json("kat", "b.rsp", status=1)["failed"] == 24


def test_other_algorithms_files_of_the_same_name_are_skipped(keytile):
    others = ASYMMETRIC / "DSA" / "FIPS_186-3", ASYMMETRIC / "X448", ASYMMETRIC / "Ed448"
    result = keytile.json("kat", *others, status=1)
    assert (result["passed"], result["failed"]) == (0, 0)
