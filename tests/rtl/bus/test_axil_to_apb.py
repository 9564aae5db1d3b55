from support.blocks import simulate


def test_axi4_lite_reaches_apb(tmp_path):
    simulate("kt_axil_to_apb_bench", "rtl.bus.axil_to_apb_cases", tmp_path)
