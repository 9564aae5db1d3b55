from keytile.build.sources import Technology
from support.blocks import simulate


def test_the_proofs_checks_hold_in_simulation(tmp_path):
    """With open clock gates, as in the proofs."""
    simulate("kt_xcrypto_checks", "rtl.xcrypto.meaning_cases", tmp_path, technology=Technology.FPGA)


def test_the_adapter_for_picorv32(tmp_path):
    simulate("kt_xcrypto_pcpi", "rtl.xcrypto.pcpi_cases", tmp_path)
