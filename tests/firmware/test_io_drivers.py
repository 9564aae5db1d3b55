def test_the_drivers_of_the_flash_the_pins_and_the_interrupt_controller_work(run_c):
    run_c("io_drivers.c")
