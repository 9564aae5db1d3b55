from keytile.build.tree import ROOT


def test_the_driver_keeps_its_promises_about_buffers_and_slots(run_c):
    run_c("pubkey_driver.c")


def test_the_example_runs(keytile):
    lines = keytile("run", ROOT / "examples" / "ecdsa.c").stdout.decode().splitlines()
    assert lines[-2:] == ["The message: done", "Another message: the signature does not match"]
