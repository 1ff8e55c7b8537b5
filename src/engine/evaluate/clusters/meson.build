engine_sources += files('agreement.c', 'evaluation.c', 'pairwise.c', 'scatter.c')
