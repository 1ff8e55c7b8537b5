engine_tests += files('dbscan.c', 'kmeans.c')
