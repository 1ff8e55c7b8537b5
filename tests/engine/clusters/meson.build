engine_tests += files('inspect.c', 'indices.c')
