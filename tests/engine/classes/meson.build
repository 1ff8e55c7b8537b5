engine_tests += files('distributions.c', 'evaluation.c', 'weka-figures.c')
