engine_tests += files('base.c', 'document.c', 'needed-columns.c', 'scheme.c', 'table.c')
