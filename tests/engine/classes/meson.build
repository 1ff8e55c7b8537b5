engine_tests += files('distributions.c')
