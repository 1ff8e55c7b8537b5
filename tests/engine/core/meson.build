engine_tests += files('document.c', 'needed-columns.c')
