from keytile.build.tree import ROOT


def test_the_bank_serves_the_dma_lets_the_core_sleep_and_keeps_no_secret(run_c):
    run_c("csram.c", "-Wno-missing-field-initializers")


def test_the_example_gives_the_ascon_designers_digest(keytile):
    """Their LWC_HASH_KAT_128_256, count 10."""
    output = keytile("run", ROOT / "examples/csram_ascon.c", stdin=bytes(range(9))).stdout
    assert output == b"94269c30e0296e1ec86655041841823efa1927f520fd58c8e9bce6197878c1a6\n"
