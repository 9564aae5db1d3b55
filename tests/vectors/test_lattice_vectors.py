import json

import pytest
from dilithium_py.ml_dsa import ML_DSA_44
from kyber_py.ml_kem import ML_KEM_512

from keytile.vectors import runner
from support.vectors import PACKAGED, acvp

FILES = sorted((PACKAGED / "asymmetric").glob("ML*/*.rsp"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_the_first_vector_of_every_file_passes(fast, path):
    check, vectors = runner.load(path)
    assert check(fast, vectors[0])


@pytest.mark.regress
def test_every_acvp_vector_passes(keytile, config):
    result = keytile.json("kat", *acvp("ML-*"), "--config", config)
    assert (result["passed"], result["skipped"]) == (855, 0)


def test_acvp_files_pass_if_right_and_fail_if_wrong(keytile, tmp_path):
    ek, dk = ML_KEM_512.key_derive(bytes(64))
    k, c = ML_KEM_512._encaps_internal(ek, bytes(32))
    pk, sk = ML_DSA_44.key_derive(bytes(32))
    signature = ML_DSA_44.sign(sk, b"text", b"ctx", deterministic=True)
    kem = {"parameterSet": "ML-KEM-512", "ek": ek, "dk": dk, "k": k, "c": c}
    kem |= dict.fromkeys("dzm", bytes(32)) | {"testPassed": True}
    dsa = {"parameterSet": "ML-DSA-44", "pk": pk, "sk": sk, "seed": bytes(32), "testPassed": True}
    dsa |= {"signatureInterface": "external", "deterministic": True, "signature": signature}
    dsa |= {"message": b"text", "context": b"ctx"}
    cases = [
        ("keyGen", kem, {"z": k}),
        ("encapDecap", kem | {"function": "encapsulation"}, {"m": k}),
        ("encapDecap", kem | {"function": "decapsulation"}, {"c": c[::-1]}),
        ("encapDecap", kem | {"function": "encapsulationKeyCheck"}, {"testPassed": False}),
        ("encapDecap", kem | {"function": "decapsulationKeyCheck"}, {"dk": dk[:-40] + bytes(40)}),
        ("keyGen", dsa, {"seed": k}),
        ("sigGen", dsa, {"context": b""}),
        ("sigVer", dsa, {"message": b""}),
    ]
    for number, (mode, right, fault) in enumerate(cases):
        tests = [right | {"tcId": 1}, right | fault | {"tcId": 2}]
        document = {"algorithm": right["parameterSet"][:6], "mode": mode}
        document["testGroups"] = [{"tgId": 1, "tests": tests}]
        (tmp_path / f"{number}.json").write_text(json.dumps(document, default=bytes.hex))
    result = keytile.json("kat", ".", status=1)
    assert (result["passed"], result["failed"]) == (len(cases), len(cases))
