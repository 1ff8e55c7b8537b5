engine_tests += files('models.c', 'naive-bayes.c', 'weka.c')
