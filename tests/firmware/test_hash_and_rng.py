def test_the_tile_and_the_drivers_keep_their_rules(run_c):
    run_c("hash_and_rng.c")
