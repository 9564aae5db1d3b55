def test_the_coupled_figures_hold(keytile):
    results = keytile.json("bench", "coupled*", "--check")["results"]
    assert 14 < results["coupled-aes256-block"] <= 40
    assert results["coupled-aes256-speedup"] >= 132
    assert 1024 < results["coupled-rng-1k"] <= 1100


def test_ecb_and_sha3_run_by_the_coupled_commands_at_other_sizes(keytile):
    ecb = keytile.json("bench", "aes192-*", "--via", "coupled", "--size", 1008)["results"]
    assert list(ecb) == ["aes192-ecb", "aes192-ecb-decrypt"]
    assert keytile.json("bench", "sha3-384", "--via", "coupled", "--size", 65_535)["results"]
