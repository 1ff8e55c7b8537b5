engine_tests += files('neighbours.c')
