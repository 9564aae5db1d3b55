from keytile.build.tree import ROOT


def test_random_words_come_from_the_drbg_or_not_at_all(run_c):
    run_c("xcrypto.c")


def test_the_example_prints_its_results(run_c):
    lines = run_c(ROOT / "examples/xcrypto.c").splitlines()
    box, letters, product, _ = (line.split()[-1] for line in lines)
    assert box == "ed777c63"  # FIPS 197, table 4.
    assert (letters, int(product, 16)) == ("tile", 0xFFFF_FFFF**2 + 5)
