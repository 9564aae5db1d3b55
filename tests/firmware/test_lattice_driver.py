def test_the_driver_verifies_an_image_and_survives_a_panic_without_the_service(run_c):
    run_c("lattice_driver.c")
