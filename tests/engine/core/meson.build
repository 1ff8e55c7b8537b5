engine_tests += files('document.c')
