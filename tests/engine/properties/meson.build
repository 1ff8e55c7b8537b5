engine_tests += files('invariance.c')
