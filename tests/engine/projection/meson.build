engine_tests += files('algebra.c')
