HALF_OF_RECRYPTORS = {"aes128": 363, "gf163": 339, "gf233": 413, "gf283": 458, "gf409": 623}
HALF_OF_RECRYPTORS |= {"keccak1600": 1664}


def test_the_computing_banks_figures_hold(keytile):
    results = keytile.json("bench", "csram-[agk]*", "--check")["results"]
    for name, limit in HALF_OF_RECRYPTORS.items():
        row = f"csram-{name}"
        assert results[row] <= limit < results[f"{row}:stepped"] < results[f"{row}:c"]


def test_aes_and_sha3_run_in_the_bank_at_other_sizes(keytile):
    results = keytile.json("bench", "aes128-ecb", "shake256", "--via", "csram", "--size", 336)
    assert list(results["results"]) == ["aes128-ecb", "shake256"]
