engine_tests += files('em.c', 'fits.c', 'fuzzy.c', 'oracle.c', 'restore.c')
