engine_tests += files('kmeans.c')
