engine_tests += files('som.c')
