def test_the_demo_runs_and_gives_cycles(keytile, config):
    result = keytile.json("demo", "--config", config)
    assert 2048 < result["steps"]["AES-256-GCM, encrypt 32 KiB"] < result["cycles"]


def test_help_names_every_command(keytile):
    text = keytile("--help").stdout.decode()
    assert all(name in text for name in ("demo", "run", "encrypt", "kat", "bench", "synth"))
    assert keytile("--version").stdout.startswith(b"keytile 0.")
    assert "invalid choice" in keytile.error("dance")
    assert "required" in keytile.error()
