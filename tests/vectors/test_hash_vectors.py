import json
from dataclasses import replace

import pytest
from hdrbg import DRBG_SHA2_256

from keytile.vectors import runner
from support.vectors import PACKAGED, acvp, cavp

FILES = [
    *(path for kind in ("SHA2", "SHA3", "SHAKE") for path in PACKAGED.glob(f"hashes/{kind}/*.rsp")),
    *PACKAGED.glob("HMAC/rfc-4231-*"),
]


def test_a_sample_of_every_file_passes_and_a_changed_answer_does_not(device):
    for path in sorted(path for path in FILES if "Monte" not in path.name):
        check, vectors = runner.load(path)
        assert all(check(device, vector) for vector in vectors[:: len(vectors) // 3 + 1]), path
        answer = "md" if "md" in vectors[0] else "output"
        changed = {**vectors[0].fields, answer: vectors[0].hex(answer)[::-1].hex()}
        assert not check(device, replace(vectors[0], fields=changed))


@pytest.mark.parametrize("name", ["SHA2/SHA512_224", "SHA3/SHA3_256", "SHAKE/SHAKE256"])
def test_a_monte_carlo_checkpoint_follows_from_the_one_before(fast, name):
    check, vectors = runner.load(PACKAGED / "hashes" / f"{name}Monte.rsp")
    assert check(fast, vectors[1])


def test_both_kinds_of_drbg_file_run_with_prediction_resistance(keytile, tmp_path):
    entropy, nonce, fresh = bytes(range(32)), bytes(16), [b"a" * 32, b"b" * 32]
    drbg = DRBG_SHA2_256(entropy=entropy, nonce=nonce)
    for each in fresh:
        drbg.reseed(each, additional_input=b"\1")
        answer = drbg.get_bytes(16).hex()

    lines = ["[SHA-256]", "[PredictionResistance = True]", "[ReturnedBitsLen = 128]", "COUNT = 0"]
    lines += [
        f"EntropyInput = {entropy.hex()}",
        f"Nonce = {nonce.hex()}",
        "PersonalizationString =",
    ]
    lines += [f"AdditionalInput = 01\nEntropyInputPR = {each.hex()}" for each in fresh]
    (tmp_path / "Hash_DRBG.rsp").write_text("\n".join([*lines, f"ReturnedBits = {answer}"]))

    test = {"tcId": 1, "entropyInput": entropy.hex(), "nonce": nonce.hex(), "persoString": ""}
    test["otherInput"] = [{"additionalInput": "01", "entropyInput": each.hex()} for each in fresh]
    tests = [test | {"returnedBits": answer}, test | {"tcId": 2, "returnedBits": "00" * 16}]
    group = {"tgId": 1, "mode": "SHA2-256", "returnedBitsLen": 128, "tests": tests}
    (tmp_path / "drbg.json").write_text(
        json.dumps({"algorithm": "hashDRBG", "testGroups": [group]})
    )

    result = keytile.json("kat", ".", status=1)
    assert (result["passed"], result["failures"]) == (2, ["drbg.json: test 2: the result differs"])


@pytest.mark.regress
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_every_packaged_vector_passes(keytile, config, path):
    assert keytile.json("kat", path, "--config", config)["skipped"] == 0


@pytest.mark.regress
@pytest.mark.parametrize("pattern", ["SHA2-*", "SHA3-*", "SHAKE-*", "HMAC-*", "hashDRBG*", "cavp"])
def test_every_other_vector_passes(keytile, config, pattern):
    paths = cavp("drbgvectors*") if pattern == "cavp" else acvp(pattern)
    assert set(keytile.json("kat", *paths, "--config", config)["reasons"]) <= {
        "a length that is not whole bytes",
        "a message of gigabytes",
        "a Hash_DRBG on another function than SHA-256",
        "a file with no vectors that are known",
    }
