engine_sources += files('cell-text.c', 'cuts.c', 'rescale.c', 'sorted-column.c')
scheme_sources += files('discretize.c', 'normalize.c', 'standardize.c', 'replace-missing.c', 'label-missing.c', 'logarithm.c')
