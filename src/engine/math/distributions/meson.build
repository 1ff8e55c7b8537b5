engine_sources += files('distributions.c')
