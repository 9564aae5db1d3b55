from support.blocks import simulate


def test_the_uart(tmp_path):
    simulate("kt_uart", "rtl.periph.uart_cases", tmp_path)
