engine_sources += files('evaluation.c', 'folds.c', 'scores.c')
