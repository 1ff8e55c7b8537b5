engine_tests += files('cobweb.c', 'cuts.c', 'linkage.c', 'shapes.c')
