engine_sources += files('run.c', 'summary.c')
