engine_tests += files('trees.c', 'weka.c')
