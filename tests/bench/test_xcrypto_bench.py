# The most cycles on our core, and those that XCrypto's authors report on PicoRV32.
LIMITS = {
    "aes128-encrypt": (290, 1171),
    "aes128-decrypt": (290, 1175),
    "aes128-gather-encrypt": (2014, 2014),
    "aes128-gather-decrypt": (2633, 2633),
    "sha256-32": (7100, 14239),
    "keccak1600-round": (1390, 5558),
    "keccak400-round": (900, 3609),
    "prince": (9800, 39269),
    "add256": (80, 572),
    "sub256": (80, 572),
    "mul256": (1080, 4328),
}


def test_the_figures_with_xcrypto_hold_on_both_cores(keytile):
    patterns = [f"xcrypto-{name}{host}" for name in LIMITS for host in ("", ":picorv32")]
    answer = keytile.json("bench", *patterns, "xcrypto-sha256-128", "--check")
    results = answer["results"]
    assert results["xcrypto-sha256-128"] <= 7100
    for name, (ours, theirs) in LIMITS.items():
        assert results[f"xcrypto-{name}"] <= ours
        assert results[f"xcrypto-{name}:picorv32"] <= theirs
    assert answer["details"]["xcrypto-add256"]["code_bytes"] == 34 * 4 + 2


def test_the_portable_kernels_are_right(keytile):
    assert len(keytile.json("bench", "xcrypto-*:o2", "--check")["results"]) == 10


def test_whole_messages_run_by_xcrypto(keytile):
    names = ["aes192-gcm", "aes256-xts-decrypt", "sha224", "sha3-256"]
    assert (
        list(keytile.json("bench", *names, "--via", "xcrypto", "--size", 200)["results"]) == names
    )
