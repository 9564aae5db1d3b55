from pathlib import Path


def test_the_reference_has_blocks_codes_and_headers(keytile):
    assert (Path(keytile.json("registers")["folder"]) / "kt_job_regs.h").exists()
    assert b"key_slot" in keytile("registers", "job").stdout
    assert b"  8  aes_gcm" in keytile("registers", "purpose").stdout
    assert "no block or code" in keytile.error("registers", "nothing")
