def test_the_largest_sets_figures_hold(keytile):
    patterns = ["mlkem1024-*[nsd]", "mldsa87-keygen", "mldsa87-verify"]
    results = keytile.json("bench", *patterns, "--check")["results"]
    assert results["mlkem1024-decaps"] <= 5_500
    assert results["mldsa87-verify"] <= 7_300
