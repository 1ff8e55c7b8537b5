engine_tests += files('indices.c')
