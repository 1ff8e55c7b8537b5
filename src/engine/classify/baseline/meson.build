scheme_sources += files('zero-r.c')
