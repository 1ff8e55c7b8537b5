engine_tests += files('algebra.c', 'projections.c')
