scheme_sources += files('zero-r.c', 'one-r.c')
