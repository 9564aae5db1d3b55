def test_the_scalar_crypto_figures_hold(keytile):
    results = keytile.json("bench", "zkn*", "--check")["results"]
    assert 160 < results["zkn-aes128-block"] <= 260
    assert results["zkn-sha256-block"] <= 1600
    assert results["zkn-keccak1600"] <= 10_000
