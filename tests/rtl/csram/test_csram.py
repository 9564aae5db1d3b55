from support.blocks import simulate


def test_the_computing_bank(tmp_path):
    simulate("kt_csram", "rtl.csram.bank_cases", tmp_path)
